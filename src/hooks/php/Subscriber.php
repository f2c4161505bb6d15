<?php

declare(strict_types=1);

namespace Suspectra;

use PHPUnit\Event;
use PHPUnit\Framework\Test;
use PHPUnit\Framework\TestSuite;
use PHPUnit\TextUI\Configuration\Configuration;
use PHPUnit\TextUI\Configuration\Registry;
use ReflectionClass;

/** For PHPUnit 10 and later. */
final class Subscriber implements Event\Tracer\Tracer
{
    private Recorder $recorder;
    private Plan $plan;

    /** @return string|null the path of the project's settings */
    public static function attach(Recorder $recorder, Plan $plan): ?string
    {
        $subscriber = new self();
        [$subscriber->recorder, $subscriber->plan] = [$recorder, $plan];
        Event\Facade::instance()->registerTracer($subscriber);
        $settings = Registry::get();
        if ($plan->runsOn()) {
            (new ReflectionClass(Registry::class))->setStaticPropertyValue('instance', self::withoutStops($settings));
        }
        // PHPUnit has just made this folder, and will put nothing in it.
        $cache = $plan->isGiven && $settings->hasCacheDirectory() ? $settings->cacheDirectory() : '';
        if (is_dir($cache) && filemtime($cache) >= $_SERVER['REQUEST_TIME'] - 1) {
            @rmdir($cache);
        }
        return $settings->hasConfigurationFile() ? $settings->configurationFile() : null;
    }

    public function trace(Event\Event $event): void
    {
        $recorder = $this->recorder;
        switch (get_class($event)) {
            case Event\TestRunner\ExecutionStarted::class:
                $recorder->beginSuite(self::suite(), fn (Test $test): string => $this->name($test->valueObjectForEvents()));
                break;
            case Event\TestSuite\Started::class:
                if ($event->testSuite()->isForTestClass()) {
                    $recorder->beginClass($event->testSuite()->name());
                }
                break;
            case Event\Test\PreparationStarted::class:
                $recorder->start($this->name($event->test()));
                break;
            case Event\Test\Failed::class:
            case Event\Test\Errored::class:
                $recorder->report($this->name($event->test()), 'failed', ...self::describe($event->throwable()));
                break;
            case Event\Test\Skipped::class:
            case Event\Test\MarkedIncomplete::class:
                $recorder->report($this->name($event->test()), 'skipped');
                break;
            // A test that fails or is skipped in `setUp` never finishes.
            case Event\Test\Finished::class:
            case Event\TestSuite\Finished::class:
                $recorder->end();
                break;
            case Event\TestSuite\Skipped::class:
                $recorder->endClass($event->testSuite()->name(), 'skipped');
                break;
            case Event\Test\BeforeFirstTestMethodErrored::class:
            case Event\Test\BeforeFirstTestMethodFailed::class:
                $recorder->endClass($event->testClassName(), 'failed', ...self::describe($event->throwable()));
                break;
            case Event\Test\AfterLastTestMethodErrored::class:
            case Event\Test\AfterLastTestMethodFailed::class:
                $recorder->broken($event->testClassName(), self::describe($event->throwable())[1]);
                break;
            // As for a data provider that throws.
            case Event\Test\PhpunitErrorTriggered::class:
                $recorder->broken($this->name($event->test()), $event->message());
                break;
        }
    }

    /** Events carry only a description of the suite. */
    private static function suite(): TestSuite
    {
        $arguments = array_merge(...array_map('array_values', array_column(debug_backtrace(), 'args')));
        return current(array_filter($arguments, static fn ($argument): bool => $argument instanceof TestSuite));
    }

    /** The settings are read-only, and no flag turns these off. */
    private static function withoutStops(Configuration $settings): Configuration
    {
        $class = new ReflectionClass($settings);
        $copy = $class->newInstanceWithoutConstructor();
        foreach ($class->getProperties() as $property) {
            $value = $property->getValue($settings);
            $off = is_bool($value) ? false : 0;
            $property->setValue($copy, strpos($property->name, 'stopOn') === 0 ? $off : $value);
        }
        return $copy;
    }

    /** @return array{string, string} the message and the trace */
    private static function describe(Event\Code\Throwable $error): array
    {
        return [$error->description(), $error->asString()];
    }

    private function name(Event\Code\Test $test): string
    {
        return Journal::name($test->isTestMethod() ? $test->nameWithClass() : $this->plan->relative($test->file()));
    }
}
