<?php

declare(strict_types=1);

namespace Suspectra;

final class Journal
{
    private const FLAGS = JSON_INVALID_UTF8_SUBSTITUTE | JSON_UNESCAPED_SLASHES;
    private const LONGEST_NAME = 400;

    /** @var resource */
    private $file;

    public function __construct(Plan $plan)
    {
        $this->file = fopen($plan->journal, $plan->isGiven ? 'ab' : 'wb');
        $this->write('journal', ['suspectra' => 1, 'root' => substr($plan->root, 0, -1)]);
    }

    /** A test's name as a reader of the journal gets it. That of a data set may be any bytes, and very long. */
    public static function name(string $text): string
    {
        $name = preg_match('//u', $text) ? $text : json_decode(json_encode($text, self::FLAGS));
        return strlen($name) > self::LONGEST_NAME ? mb_strcut($name, 0, self::LONGEST_NAME, 'UTF-8') . '... ' . md5($name) : $name;
    }

    /** @param array<string, mixed> $fields */
    public function write(string $event, array $fields): void
    {
        fwrite($this->file, json_encode(['event' => $event] + $fields, self::FLAGS) . "\n");
    }

    /** Ends the process. */
    public function refuse(string $message, string $hint): void
    {
        $this->write('unsupported', ['message' => $message, 'hint' => $hint]);
        fwrite(STDERR, "$message\n$hint\n");
        exit(1);
    }
}
