<?php

declare(strict_types=1);

namespace Suspectra;

final class Journal
{
    private const FLAGS = JSON_INVALID_UTF8_SUBSTITUTE | JSON_UNESCAPED_SLASHES;

    /** @var resource */
    private $file;

    public function __construct(Plan $plan)
    {
        $this->file = fopen($plan->journal, $plan->isGiven ? 'ab' : 'wb');
        $this->write('journal', ['suspectra' => 1, 'root' => substr($plan->root, 0, -1)]);
    }

    /** The text as a reader of the journal gets it. */
    public static function text(string $text): string
    {
        return preg_match('//u', $text) ? $text : json_decode(json_encode($text, self::FLAGS));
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
