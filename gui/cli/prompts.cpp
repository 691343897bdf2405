#include "gui/cli/prompts.h"

#include "common/messages/wording.h"
#include "common/os/process.h"
#include "gui/cli/output.h"

#include <csignal>
#include <iostream>

#include <termios.h>
#include <unistd.h>

namespace thresher::cli {
namespace {

/// Hides what is typed for as long as it lives, and shows it again if Ctrl+C ends the program.
class HiddenTyping {
public:
    HiddenTyping() {
        ::tcgetattr(STDIN_FILENO, &before());
        m_onInterrupt = std::signal(SIGINT, [](int number) {
            ::tcsetattr(STDIN_FILENO, TCSANOW, &before());
            ::_exit(128 + number);
        });
        termios hidden = before();
        hidden.c_lflag &= ~static_cast<tcflag_t>(ECHO);
        ::tcsetattr(STDIN_FILENO, TCSANOW, &hidden);
    }
    HiddenTyping(const HiddenTyping&) = delete;
    HiddenTyping& operator=(const HiddenTyping&) = delete;
    ~HiddenTyping() {
        ::tcsetattr(STDIN_FILENO, TCSANOW, &before());
        std::ignore = std::signal(SIGINT, m_onInterrupt);
    }

private:
    static termios& before() {
        static termios settings;
        return settings;
    }

    void (*m_onInterrupt)(int) = nullptr;
};

std::optional<std::string> askAtTerminal(const api::Question& question) {
    const bool isTerminal = ::isatty(STDIN_FILENO) != 0;
    std::optional<HiddenTyping> hidden;
    if (isTerminal && question.isSecret) {
        hidden.emplace();
    }
    printNotice(question.prompt, false);
    std::string answer;
    const bool hasAnswered = static_cast<bool>(std::getline(std::cin, answer));
    if (hidden || !isTerminal) {
        std::cerr << '\n';
    }
    return hasAnswered ? std::optional(answer) : std::nullopt;
}

} // namespace

ServerCare::Attendant terminalAttendant() {
    return {.onStep =
                [](const Message& step) {
                    if (step.args.is_null() || step.args.value("percent", 0) % 25 == 0) {
                        printNotice(wording(step));
                    }
                },
            .onQuestion = askAtTerminal};
}

int askForSsh(const std::string& agent, const std::string& prompt) {
    const std::string kind = currentEnvironment()["SSH_ASKPASS_PROMPT"];
    if (kind == "none") {
        return 0; // Only a hint to touch a security key, which blinks anyway.
    }
    const bool isYesOrNo =
        kind == "confirm" || prompt.find("(yes/no") != std::string::npos || prompt.find("'yes'") != std::string::npos;
    Client client(Workspace{}, Client::IfAbsent::Fail);
    std::cout << client.call(api::AskUser{agent, prompt, !isYesOrNo}).text << '\n';
    return 0;
}

} // namespace thresher::cli
