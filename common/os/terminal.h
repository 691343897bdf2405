#pragma once

namespace thresher {

inline constexpr int standardInput = 0;
inline constexpr int standardOutput = 1;
inline constexpr int standardError = 2;

bool isTerminal(int descriptor);
/// The height of the terminal on standard output; 0 if it is unknown.
int terminalRows();

/// Hides what is typed for as long as it lives, and shows typing again if Ctrl+C ends the program.
class HiddenTyping {
public:
    HiddenTyping();
    HiddenTyping(const HiddenTyping&) = delete;
    HiddenTyping& operator=(const HiddenTyping&) = delete;
    ~HiddenTyping();

private:
    void (*m_onInterrupt)(int) = nullptr;
};

} // namespace thresher
