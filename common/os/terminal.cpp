#include "common/os/terminal.h"

#include <csignal>
#include <tuple>

#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

namespace thresher {
namespace {

/// Static, because a signal handler restores them.
termios& settingsBeforeHiding() {
    static termios settings;
    return settings;
}

} // namespace

bool isTerminal(int descriptor) {
    return ::isatty(descriptor) != 0;
}

int terminalRows() {
    winsize size{};
    ::ioctl(standardOutput, TIOCGWINSZ, &size);
    return size.ws_row;
}

HiddenTyping::HiddenTyping() {
    ::tcgetattr(standardInput, &settingsBeforeHiding());
    m_onInterrupt = std::signal(SIGINT, [](int number) {
        ::tcsetattr(standardInput, TCSANOW, &settingsBeforeHiding());
        ::_exit(128 + number);
    });
    termios hidden = settingsBeforeHiding();
    hidden.c_lflag &= ~static_cast<tcflag_t>(ECHO);
    ::tcsetattr(standardInput, TCSANOW, &hidden);
}

HiddenTyping::~HiddenTyping() {
    ::tcsetattr(standardInput, TCSANOW, &settingsBeforeHiding());
    std::ignore = std::signal(SIGINT, m_onInterrupt);
}

} // namespace thresher
