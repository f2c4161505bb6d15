<?php

declare(strict_types=1);

namespace Suspectra;

use PHPUnit\Framework\AssertionFailedError;
use PHPUnit\Framework\Test;
use PHPUnit\Framework\TestCase;
use PHPUnit\Framework\TestFailure;
use PHPUnit\Framework\TestListener;
use PHPUnit\Framework\TestListenerDefaultImplementation;
use PHPUnit\Framework\TestSuite;
use PHPUnit\Framework\Warning;
use PHPUnit\Framework\WarningTestCase;
use PHPUnit\TextUI\Command;
use PHPUnit\Util\Filter;
use Throwable;

/** For PHPUnit 9. */
final class Listener implements TestListener
{
    use TestListenerDefaultImplementation;

    private Recorder $recorder;
    private Plan $plan;

    /** @return string|null the path of the project's settings */
    public static function attach(Recorder $recorder, Plan $plan): ?string
    {
        $listener = new self();
        [$listener->recorder, $listener->plan] = [$recorder, $plan];
        $callers = array_column(debug_backtrace(), 'object');
        $command = current(array_filter($callers, static fn (object $caller): bool => $caller instanceof Command));
        return (function () use ($listener, $plan): ?string {
            $this->arguments['listeners'][] = $listener;
            foreach ($plan->runsOn() ? ['Defect', 'Error', 'Failure', 'Warning', 'Incomplete', 'Risky', 'Skipped'] : [] as $what) {
                $this->arguments["stopOn$what"] = false;
            }
            return $this->arguments['configuration'] ?? null;
        })->call($command);
    }

    public function startTestSuite(TestSuite $suite): void
    {
        if (!isset($this->recorder->selection)) {
            $this->recorder->beginSuite($suite, fn (Test $test, TestSuite $parent): string => $this->name($test, $parent));
        }
        if (class_exists($suite->getName(), false)) {
            $this->recorder->beginClass($suite->getName());
        }
    }

    public function startTest(Test $test): void
    {
        $name = $this->recorder->selection->nameOf($test);
        if ($name !== null) {
            $this->recorder->start($name);
        }
    }

    public function endTest(Test $test, float $time): void
    {
        $this->recorder->end();
    }

    public function addError(Test $test, Throwable $t, float $time): void
    {
        $message = TestFailure::exceptionToString($t);
        $trace = $message . Filter::getFilteredStacktrace($t);
        $name = $this->recorder->selection->nameOf($test);
        // PHPUnit makes up a test when `tearDownAfterClass` fails.
        $name === null ? $this->recorder->broken($test->toString(), $trace) : $this->recorder->report($name, 'failed', $message, $trace);
    }

    public function addFailure(Test $test, AssertionFailedError $e, float $time): void
    {
        $this->addError($test, $e, $time);
    }

    public function addWarning(Test $test, Warning $e, float $time): void
    {
        if ($test instanceof WarningTestCase) {
            $this->addSkippedTest($test, $e, $time);
        }
    }

    public function addIncompleteTest(Test $test, Throwable $t, float $time): void
    {
        $this->addSkippedTest($test, $t, $time);
    }

    public function addSkippedTest(Test $test, Throwable $t, float $time): void
    {
        $this->recorder->report((string) $this->recorder->selection->nameOf($test), 'skipped');
    }

    private function name(Test $test, TestSuite $parent): string
    {
        if (!$test instanceof TestCase) {
            return $this->plan->relative($test->toString());
        }
        // A test of PHPUnit's own stands in for one whose data provider failed.
        $isStandIn = preg_match('/^PHPUnit\\\\Framework\\\\\w+TestCase$/', get_class($test));
        return Journal::name($isStandIn ? $parent->getName() : get_class($test) . '::' . $test->getName());
    }
}
