<?php

declare(strict_types=1);

namespace Suspectra;

use PHPUnit\Framework\Test;
use PHPUnit\Framework\TestSuite;

/** Takes the tests that the plan does not ask for out of the suite. */
final class Selection
{
    /** @var array<string, string> the class of each test that is to be recorded, by its name and in the suite's order */
    public array $wanted = [];

    private Plan $plan;
    /** @var array<int, string> by the id of the test's object */
    private array $names = [];
    /** @var array<string, Test> */
    private array $tests = [];
    /** @var array<string, list<string>> the tests that each target of a dependency stands for */
    private array $providers = [];
    /** @var array<string, true> tests that run because others depend on them */
    private array $needed = [];

    /** @param callable(Test, TestSuite): string $nameOf */
    public function __construct(Plan $plan, Journal $journal, TestSuite $suite, callable $nameOf)
    {
        $this->plan = $plan;
        $this->list($suite, $nameOf);
        $chained = [];
        foreach ($this->tests as $test) {
            $chained[get_class($test)] = ($chained[get_class($test)] ?? false) || $test->requires();
        }
        $planned = [];
        foreach ($this->tests as $name => $test) {
            $key = $chained[get_class($test)] ? get_class($test) : $name;
            if ($plan->isInPart($key)) {
                $planned[] = $name;
            }
            if ($plan->wants($name, $key)) {
                $this->wanted[$name] = get_class($test);
                $this->addPrerequisites($test);
            }
        }
        $all = array_keys($this->tests);
        sort($all);
        $journal->write('suite', ['tests' => $all]);
        $journal->write('planned', ['tests' => $planned]);
        if (count($this->wanted) < count($this->names)) {
            $this->prune($suite);
        }
        // PHPUnit frees each test after running it.
        $this->tests = [];
    }

    public function nameOf(Test $test): ?string
    {
        return $this->names[spl_object_id($test)] ?? null;
    }

    /** A prerequisite that ends the process leaves a mark behind, and is not run again. */
    public function setRunning(string $name, bool $isRunning): void
    {
        if ($this->plan->isGiven && isset($this->needed[$name])) {
            $isRunning ? touch($this->mark($name)) : unlink($this->mark($name));
        }
    }

    private function mark(string $name): string
    {
        return "{$this->plan->scratch}/unfinished-" . md5($name);
    }

    private function list(TestSuite $suite, callable $nameOf): void
    {
        foreach ($suite as $test) {
            if ($test instanceof TestSuite) {
                $this->list($test, $nameOf);
                continue;
            }
            $name = $this->names[spl_object_id($test)] = $nameOf($test, $suite);
            $this->tests[$name] = $test;
            $this->providers[explode(' ', $name)[0]][] = $name;
            $this->providers[get_class($test) . '::class'][] = $name;
        }
    }

    private function addPrerequisites(Test $dependent): void
    {
        foreach ($dependent->requires() as $dependency) {
            foreach ($this->providers[$dependency->getTarget()] ?? [] as $name) {
                if (!isset($this->needed[$name]) && !is_file($this->mark($name))) {
                    $this->needed[$name] = true;
                    $this->addPrerequisites($this->tests[$name]);
                }
            }
        }
    }

    /** @return bool whether any test is left */
    private function prune(TestSuite $suite): bool
    {
        $isKept = function (Test $test): bool {
            if ($test instanceof TestSuite) {
                return $this->prune($test);
            }
            $name = (string) $this->nameOf($test);
            return isset($this->wanted[$name]) || isset($this->needed[$name]);
        };
        $suite->setTests(array_values(array_filter($suite->tests(), $isKept)));
        return $suite->tests() !== [];
    }
}
