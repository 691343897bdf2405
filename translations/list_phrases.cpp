// Prints what lupdate cannot find by itself, because its code has no Qt: the messages, and the help of each key.

#include "common/config/keys.h"
#include "common/config/server_settings.h"
#include "common/messages/catalog.h"

#include <iostream>

namespace {

void printPhrase(const std::string& english) {
    std::cout << "QT_TRANSLATE_NOOP(\"Message\", " << thresher::toStrictJson(english) << ");\n";
}

void printHelp(const thresher::Key& key) {
    if (!key.help.empty()) {
        printPhrase(key.help);
    }
    std::ranges::for_each(key.children, printHelp);
}

} // namespace

int main() {
    for (const auto& [code, english] : thresher::englishTemplates()) {
        printPhrase(english);
    }
    for (const auto* keys : {&thresher::experimentKeys(), &thresher::hyperparameterKeys(), &thresher::serverKeys()}) {
        printHelp(*keys);
    }
}
