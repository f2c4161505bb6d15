// Views for screens that mount them over a store of their own.
export { RunNext } from "./run-next";
export { Timeline } from "./timeline";
