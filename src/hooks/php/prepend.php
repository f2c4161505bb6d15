<?php

/**
 * PHP runs this before every script, as `auto_prepend_file`. It makes PHPUnit load bootstrap.php in place of
 * the project's bootstrap script. No flag adds an extension in all of the versions 9 to 12.
 */

declare(strict_types=1);

namespace Suspectra;

(static function (): void {
    $given = $_SERVER['argv'] ?? [''];
    $isPhpunit = preg_match('/^phpunit(-[\d.]+)?(\.phar)?$/', basename($given[0]));
    if (!$isPhpunit || getenv('SUSPECTRA_HANDOVER')) {
        return;
    }
    $bootstrap = __DIR__ . '/bootstrap.php';
    if (strpos($bootstrap, 'phar://') === 0) {
        // PHPUnit 9 takes no script from an archive.
        $script = '<?php require_once ' . var_export($bootstrap, true) . ';';
        file_put_contents($bootstrap = tempnam(sys_get_temp_dir(), 'suspectra'), $script);
        $process = getmypid();
        register_shutdown_function(static fn () => getmypid() === $process && unlink($bootstrap));
    }
    $arguments = [array_shift($given), '--bootstrap', $bootstrap, '--no-coverage'];
    if (getenv('SUSPECTRA_PLAN')) {
        $arguments[] = '--do-not-cache-result';
        if (!preg_grep('/^--(log-|testdox-(html|text|xml))/', $given)) {
            $arguments[] = '--no-logging';
        }
    }
    while ($given) {
        $word = array_shift($given);
        [$flag, $value] = explode('=', $word, 2) + [1 => null];
        if ($flag === '--bootstrap') {
            putenv('SUSPECTRA_BOOTSTRAP=' . ($value ?? array_shift($given)));
        } elseif (preg_match('/^--coverage-(clover|openclover|cobertura|crap4j|html|php|xml|cache)$/', $flag)) {
            // PHPUnit's own coverage would reset the counters.
            $value ?? array_shift($given);
        } elseif ($flag !== '--coverage-text') {
            $arguments[] = $word;
        }
    }
    $GLOBALS['argv'] = $_SERVER['argv'] = $arguments;
    $GLOBALS['argc'] = $_SERVER['argc'] = count($arguments);
})();
