<?php

declare(strict_types=1);

namespace Suspectra;

use PHPUnit\Framework\TestSuite;

/** Turns what PHPUnit reports, in any version, into the journal's events. */
final class Recorder
{
    public Selection $selection;

    private Plan $plan;
    private Journal $journal;
    private Tracer $tracer;
    private Isolated $isolated;
    private ?string $running = null;
    private int $started = 0;
    /** @var array<string, string> */
    private array $result = [];
    /** @var array<string, mixed>|null */
    private ?array $handedOver = null;
    /** The test that waits for its class's `setUpBeforeClass`. */
    private ?string $waiting = null;
    /** @var array<string, list<int>> the lines of that method */
    private array $setUp = [];

    public function __construct(Plan $plan, Journal $journal, Tracer $tracer)
    {
        $this->plan = $plan;
        $this->journal = $journal;
        $this->tracer = $tracer;
        $this->isolated = new Isolated($plan);
        $process = getmypid();
        register_shutdown_function(fn () => getmypid() === $process && $this->endEarly());
    }

    /** Calls `$overdue` after so many seconds, or never for 0. Without pcntl, PHP raises a fatal error instead. */
    public static function limit(float $seconds, callable $overdue): void
    {
        if (!function_exists('pcntl_alarm')) {
            set_time_limit((int) ceil($seconds));
            return;
        }
        pcntl_async_signals(true);
        pcntl_signal(SIGALRM, $overdue, false);
        pcntl_alarm((int) ceil($seconds));
    }

    /** @param callable(\PHPUnit\Framework\Test, TestSuite): string $nameOf */
    public function beginSuite(TestSuite $suite, callable $nameOf): void
    {
        $this->selection = new Selection($this->plan, $this->journal, $suite, $nameOf);
        $this->journal->write('loaded', ['covered' => (object) $this->tracer->take()]);
    }

    public function beginClass(string $class): void
    {
        $this->end();
        $this->tracer->counters();
        $this->setUp = [];
        $this->waiting = array_search($class, $this->selection->wanted, true) ?: null;
        if ($this->waiting !== null) {
            $this->journal->write('set_up', ['test' => $this->waiting]);
            $this->allow($this->plan->timeout + $this->plan->setUpAllowance);
        }
    }

    /** Ends every test of a class whose `setUpBeforeClass` failed or skipped them. */
    public function endClass(string $class, string $outcome, string $message = '', string $trace = ''): void
    {
        foreach (array_keys($this->selection->wanted, $class, true) as $test) {
            $this->report($test, $outcome, $message, $trace);
        }
        $this->end();
    }

    public function start(string $test): void
    {
        if ($test === $this->running) {
            return;
        }
        // From version 10 on, PHPUnit reports an isolated test's start only after its process has ended.
        $handedOver = $this->isolated->take();
        $this->end();
        $this->handedOver = $handedOver;
        if ($this->waiting !== null) {
            $this->setUp = $this->tracer->take();
            $this->waiting = null;
        }
        $this->selection->setRunning($test, true);
        if (isset($this->selection->wanted[$test])) {
            $this->journal->write('start', ['test' => $test]);
        }
        [$this->running, $this->result, $this->started] = [$test, ['outcome' => 'passed'], hrtime(true)];
        $this->allow($this->plan->timeout);
    }

    /** The first failure stands. */
    public function report(string $test, string $outcome, string $message = '', string $trace = ''): void
    {
        $this->start($test);
        if ($this->result['outcome'] !== 'failed') {
            $this->result = array_filter(['outcome' => $outcome, 'message' => trim($message), 'trace' => $trace]);
        }
    }

    public function end(): void
    {
        if ($this->running === null) {
            return;
        }
        [$test, $this->running] = [$this->running, null];
        $this->allow(0);
        $handedOver = $this->handedOver ?? $this->isolated->take();
        if ($handedOver['timedOut'] ?? false) {
            $this->result = ['outcome' => 'failed', 'cut_short' => 'timeout'];
        }
        $lines = Tracer::union($this->tracer->take(), $this->tracer->lines($handedOver['counters'] ?? []));
        if (isset($this->selection->wanted[$test])) {
            $fields = ['test' => $test, 'runtime' => (hrtime(true) - $this->started) / 1e9];
            // The process of a PHPT test loads no hook.
            if (substr($test, -5) !== '.phpt') {
                $fields['covered'] = (object) Tracer::union($lines, $this->setUp);
            }
            $this->journal->write('end', $fields + $this->result);
            unset($this->selection->wanted[$test]);
        }
        if (!isset($this->result['cut_short'])) {
            $this->selection->setRunning($test, false);
        }
    }

    /** For a failure that belongs to no test. */
    public function broken(string $where, string $message): void
    {
        $this->journal->write('broken', ['path' => $this->plan->relative($where), 'message' => $message]);
    }

    private function allow(float $seconds): void
    {
        if ($this->plan->isGiven) {
            self::limit($seconds, function (): void {
                $this->cutShort('timeout', ['trace' => self::frames(debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS))]);
                exit(1);
            });
        }
    }

    /** @param list<array<string, mixed>> $backtrace */
    private static function frames(array $backtrace): string
    {
        $placed = array_filter($backtrace, static fn (array $frame): bool => isset($frame['file']));
        return implode("\n", array_map(static fn (array $frame): string => "{$frame['file']}:{$frame['line']}", $placed));
    }

    /** After `exit` or a fatal error. */
    private function endEarly(): void
    {
        // The error may be that memory ran out.
        ini_set('memory_limit', '-1');
        $error = error_get_last();
        if (!$error || !($error['type'] & (E_ERROR | E_PARSE | E_COMPILE_ERROR | E_USER_ERROR))) {
            $this->cutShort('crash', []);
            return;
        }
        $why = strpos($error['message'], 'Maximum execution time') === 0 ? 'timeout' : 'crash';
        $this->cutShort($why, ['message' => $error['message'], 'trace' => self::frames([$error])]);
    }

    /** @param array<string, string> $fields */
    private function cutShort(string $why, array $fields): void
    {
        $test = $this->running ?? $this->waiting;
        if ($test !== null) {
            $this->start($test);
            $this->result = ['outcome' => 'failed', 'cut_short' => $why] + $fields;
            $this->end();
        }
    }
}
