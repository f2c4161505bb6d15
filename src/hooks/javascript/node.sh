#!/bin/sh
# Stands first on the PATH, for scripts that set NODE_OPTIONS themselves and so drop the preload.
here=${0%/*}
rest=:$PATH:
while case $rest in *":$here:"*) true ;; *) false ;; esac do
  rest=${rest%%":$here:"*}:${rest#*":$here:"}
done
rest=${rest#:}
PATH=${rest%:}
case $NODE_OPTIONS in
*"$SUSPECTRA_PRELOAD"*) ;;
*) export NODE_OPTIONS="$SUSPECTRA_PRELOAD $NODE_OPTIONS" ;;
esac
exec node "$@"
