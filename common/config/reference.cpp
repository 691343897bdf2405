#include "common/config/describe.h"
#include "common/config/keys.h"
#include "common/config/server_settings.h"

#include <map>

namespace thresher {
namespace {

using namespace key_types;

std::string codeList(const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& name : names) {
        text += (text.empty() ? "`" : ", `") + name + "`";
    }
    return text;
}

std::string typeText(const Key& key) {
    static const std::map<Key::Type, std::string> names{{Text, "text"},
                                                        {Boolean, "true or false"},
                                                        {Integer, "integer"},
                                                        {Number, "number"},
                                                        {Length, "length"},
                                                        {TextList, "list of text"},
                                                        {ValueList, "list"},
                                                        {IntegerList, "list of integers"},
                                                        {FreeMap, "map"},
                                                        {Hyperparameters, "map"},
                                                        {Command, "text or list"},
                                                        {Variables, "list or map"},
                                                        {Any, "anything"},
                                                        {Links, "map"}};
    if (key.type == Choice) {
        return codeList(key.choices);
    }
    return names.at(key.type) + (key.minimum ? " ≥ " + displayText(*key.minimum) : "") +
           (key.above ? " > " + displayText(*key.above) : "");
}

std::string defaultText(const Key& key) {
    if (key.required) {
        return "required";
    }
    return key.fallback.is_null() ? "" : "`" + displayText(key.fallback) + "`";
}

std::string section(const std::string& title, const Key& group) {
    std::string text = "\n## " + title + "\n\n| Key | Type | Default | Meaning |\n|---|---|---|---|\n";
    std::vector<std::string> unused;
    for (const Key& key : group.children) {
        if (!key.acts) {
            unused.push_back(key.name);
        } else if (key.type != Group) {
            const std::string scope = key.onlyFor.empty() ? "" : " For " + codeList(key.onlyFor) + ".";
            text += "| `" + key.name + "` | " + typeText(key) + " | " + defaultText(key) + " | " + key.help + scope +
                    " |\n";
        }
    }
    return unused.empty() ? text : text + "\nAccepted with a warning, and without effect: " + codeList(unused) + ".\n";
}

} // namespace

std::string configReference() {
    std::string text = "# Config keys\n\nThis page is the output of `thresher config reference`. "
                       "[Configs](config.md) explains how the keys work together.\n";
    text += section("Top level", experimentKeys());
    text += section("A hyperparameter", hyperparameterKeys());
    for (const Key& key : experimentKeys().children) {
        if (key.type == Group && key.acts) {
            text += section("`" + key.name + "`", key);
        }
    }
    return text + section("A server's settings", serverKeys()) +
           "\nThese are not part of a config: `thresher agent set` changes them. See [Servers](servers.md).\n";
}

} // namespace thresher
