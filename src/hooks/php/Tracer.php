<?php

declare(strict_types=1);

namespace Suspectra;

/**
 * Reads the counters of pcov or Xdebug.
 *
 * @phpstan-type Counters array<string, array<int, int>> by file and line: 1 if it ran, and less if it could have
 * @phpstan-type Lines array<string, list<int>>
 */
final class Tracer
{
    /** These run when a class is loaded, and would count for the one test that happened to need it first. */
    private const NO_STATEMENT = '/^\s*(\}?\s*$|\?>|(<\?php\s+)?(declare\b|namespace\s)|((final|abstract|readonly)\s+)*(class|interface|trait|enum)\s)/';

    private Plan $plan;
    private ?Journal $journal;
    private bool $usesPcov;
    /** @var array<string, array<int, bool>> for each line that the driver has named, whether it is a statement */
    private array $known = [];

    public function __construct(Plan $plan, ?Journal $journal)
    {
        $this->plan = $plan;
        $this->journal = $journal;
        $this->usesPcov = self::driver() === 'pcov';
        if ($this->usesPcov) {
            \pcov\start();
            return;
        }
        $own = array_diff(scandir($plan->root), ['.', '..', 'vendor']);
        $paths = array_map(static fn (string $name): string => $plan->root . $name, array_values($own));
        xdebug_set_filter(XDEBUG_FILTER_CODE_COVERAGE, XDEBUG_PATH_INCLUDE, $paths);
        xdebug_start_code_coverage(XDEBUG_CC_UNUSED);
    }

    public static function driver(): ?string
    {
        if (extension_loaded('pcov') && ini_get('pcov.enabled')) {
            return 'pcov';
        }
        return function_exists('xdebug_info') && in_array('coverage', (array) xdebug_info('mode'), true) ? 'xdebug' : null;
    }

    /**
     * @param Lines $first
     * @param Lines $second
     * @return Lines
     */
    public static function union(array $first, array $second): array
    {
        foreach ($second as $path => $lines) {
            $first[$path] = array_keys(array_flip(array_merge($first[$path] ?? [], $lines)));
        }
        return $first;
    }

    /** @return Counters since the last call */
    public function counters(): array
    {
        if ($this->usesPcov) {
            \pcov\stop();
            $counters = \pcov\collect(\pcov\inclusive, array_filter(\pcov\waiting(), [$this, 'isOwn']));
            \pcov\clear();
            \pcov\start();
            return $counters;
        }
        $counters = xdebug_get_code_coverage();
        xdebug_stop_code_coverage();
        xdebug_start_code_coverage(XDEBUG_CC_UNUSED);
        return array_filter($counters, [$this, 'isOwn'], ARRAY_FILTER_USE_KEY);
    }

    /** @return Lines that ran since the last call */
    public function take(): array
    {
        return $this->lines($this->counters());
    }

    /**
     * @param Counters $counters
     * @return Lines
     */
    public function lines(array $counters): array
    {
        $ran = [];
        foreach ($counters as $file => $states) {
            $lines = [];
            foreach (array_keys($states, 1, true) as $line) {
                if ($this->known[$file][$line] ?? $this->describe($file, $states)[$line]) {
                    $lines[] = $line;
                }
            }
            if ($lines) {
                $ran[$this->plan->relative($file)] = $lines;
            }
        }
        return $ran;
    }

    private function isOwn(string $file): bool
    {
        $path = $this->plan->relative($file);
        return $path !== $file && !preg_match('~(^|/)vendor/|Test\.php$|\.phar/|eval\(\)\'d code$~', $path);
    }

    /**
     * @param array<int, int> $states
     * @return array<int, bool>
     */
    private function describe(string $file, array $states): array
    {
        // A test may have written the file, and removed it.
        $source = is_file($file) ? file_get_contents($file) : '';
        $texts = explode("\n", $source);
        foreach (array_keys($states) as $line) {
            $this->known[$file][$line] = !preg_match(self::NO_STATEMENT, $texts[$line - 1] ?? '');
        }
        $lines = array_keys(array_filter($this->known[$file]));
        sort($lines);
        $fields = ['path' => $this->plan->relative($file), 'lines' => $lines];
        if ($lines) {
            $this->journal->write('file', $this->plan->isGiven ? $fields : $fields + ['source' => $source]);
        }
        return $this->known[$file];
    }
}
