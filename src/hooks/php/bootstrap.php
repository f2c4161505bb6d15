<?php

/** Starts to record, and then runs the project's own bootstrap script in the scope that PHPUnit gives it. */

declare(strict_types=1);

namespace Suspectra;

require_once __DIR__ . '/Plan.php';
require_once __DIR__ . '/Journal.php';
require_once __DIR__ . '/Tracer.php';
require_once __DIR__ . '/Selection.php';
require_once __DIR__ . '/Recorder.php';
require_once __DIR__ . '/Isolated.php';

(static function (): void {
    $plan = new Plan();
    if (Isolated::isThisProcess()) {
        Isolated::record($plan);
        return;
    }
    $journal = new Journal($plan);
    $version = \PHPUnit\Runner\Version::series();
    if (version_compare($version, '9.3', '<')) {
        $journal->refuse("PHPUnit $version is too old.", 'Use PHPUnit 9.3 or later.');
    }
    if (Tracer::driver() === null) {
        $journal->refuse(
            'PHP has neither pcov nor Xdebug 3, so it cannot tell which lines run.',
            "On Debian or Ubuntu, run: sudo apt-get install php-pcov\nElsewhere, run: pecl install pcov",
        );
    }
    $recorder = new Recorder($plan, $journal, new Tracer($plan, $journal));
    if (version_compare($version, '10.0', '<')) {
        require_once __DIR__ . '/Listener.php';
        $settings = Listener::attach($recorder, $plan);
    } else {
        require_once __DIR__ . '/Subscriber.php';
        $settings = Subscriber::attach($recorder, $plan);
    }
    $script = getenv('SUSPECTRA_BOOTSTRAP');
    $named = $settings ? (string) simplexml_load_file($settings)['bootstrap'] : '';
    if (!$script && $named !== '') {
        $script = preg_match('~^([a-z]:)?[/\\\\]~i', $named) ? $named : dirname($settings) . "/$named";
    }
    putenv('SUSPECTRA_BOOTSTRAP=' . ($script ? (realpath($script) ?: $script) : ''));
})();

if (getenv('SUSPECTRA_BOOTSTRAP')) {
    require_once getenv('SUSPECTRA_BOOTSTRAP');
}
