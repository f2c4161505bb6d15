<?php

declare(strict_types=1);

namespace Suspectra;

/** A test that PHPUnit runs in a process of its own hands its counters over in a file. */
final class Isolated
{
    private string $handover;

    public function __construct(Plan $plan)
    {
        $this->handover = "$plan->scratch/suspectra-" . bin2hex(random_bytes(8));
        putenv("SUSPECTRA_HANDOVER=$this->handover");
        $_SERVER['SUSPECTRA_HANDOVER'] = $this->handover;
    }

    public static function isThisProcess(): bool
    {
        return (bool) getenv('SUSPECTRA_HANDOVER');
    }

    public static function record(Plan $plan): void
    {
        if (Tracer::driver() === null) {
            return;
        }
        $tracer = new Tracer($plan, null);
        $handover = getenv('SUSPECTRA_HANDOVER');
        $timedOut = false;
        register_shutdown_function(static function () use ($tracer, $handover, &$timedOut): void {
            file_put_contents($handover, serialize(['counters' => $tracer->counters(), 'timedOut' => $timedOut]));
        });
        Recorder::limit($plan->timeout, static function () use (&$timedOut): void {
            $timedOut = true;
            exit(1);
        });
    }

    /** @return array{counters: array<string, array<int, int>>, timedOut: bool}|null if such a process has just ended */
    public function take(): ?array
    {
        if (!is_file($this->handover)) {
            return null;
        }
        $left = unserialize(file_get_contents($this->handover), ['allowed_classes' => false]);
        unlink($this->handover);
        return $left ?: null;
    }
}
