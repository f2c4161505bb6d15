<?php

declare(strict_types=1);

namespace Suspectra;

/** What `suspectra run` asks for. Without it, the whole suite runs with no time limit. */
final class Plan
{
    public bool $isGiven;
    /** Ends with a separator. */
    public string $root;
    public string $journal;
    public string $scratch;
    public float $timeout;
    public float $setUpAllowance;
    /** @var list<array{int, int}> */
    private array $parts;
    /** @var array<string, int> */
    private array $done;
    /** @var array<string, int>|null */
    private ?array $only;

    public function __construct()
    {
        $path = getenv('SUSPECTRA_PLAN');
        $plan = $path ? json_decode(file_get_contents($path), true) : [];
        $this->isGiven = (bool) $path;
        $this->root = ($plan['root'] ?? getcwd()) . DIRECTORY_SEPARATOR;
        $this->journal = $path ? "{$plan['journal']}/" . getmypid() . '.jsonl' : "{$this->root}suspectra-journal.jsonl";
        $this->scratch = $plan['scratch'] ?? sys_get_temp_dir();
        $this->timeout = $plan['timeout'] ?? 0;
        $this->setUpAllowance = $plan['set_up_allowance'] ?? 0;
        $this->parts = $plan['parts'] ?? [];
        $this->done = array_flip($plan['done'] ?? []);
        $this->only = isset($plan['only']) ? array_flip($plan['only']) : null;
    }

    /** Tests with the same key are in the same part. */
    public function isInPart(string $key): bool
    {
        $hash = hexdec(substr(md5($key), 0, 7));
        foreach ($this->parts as [$part, $parts]) {
            if ($hash % $parts + 1 !== $part) {
                return false;
            }
            $hash = intdiv($hash, $parts);
        }
        return true;
    }

    public function wants(string $test, string $key): bool
    {
        return $this->only === null ? !isset($this->done[$test]) && $this->isInPart($key) : isset($this->only[$test]);
    }

    /** Whether to ignore a setting to stop at the first failure. One on the command line stands. */
    public function runsOn(): bool
    {
        return $this->isGiven && !preg_grep('/^--stop-on-/', $_SERVER['argv']);
    }

    public function relative(string $path): string
    {
        return strpos($path, $this->root) === 0 ? strtr(substr($path, strlen($this->root)), '\\', '/') : $path;
    }
}
