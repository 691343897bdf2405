#pragma once

#include "common/config/keys.h"
#include "gui/editor/yaml_text.h"

namespace thresher::gui {

/// What the text before a cursor says of that place. It goes by indentation and braces alone, because the text is
/// seldom valid YAML while somebody types.
struct TypingPlace {
    /// The map that a key is being typed in, or the key that a value is being typed for.
    YamlPath path;
    bool isValue = false;
    QString word;

    static TypingPlace after(const QString& text);
};

/// Null for a key that a config does not have, and for the name of a hyperparameter.
const Key* keyAt(const YamlPath& path);
/// Its meaning and its default, in the window's language; empty if there is none.
QString helpFor(const YamlPath& path);
/// The keys, each with its colon, or the values that may stand there.
QStringList completionsAt(const TypingPlace& place, const YamlText& config);
/// "1e-5 to 1e-1" for a hyperparameter of the type `log`, and else empty.
QString realRangeOf(const Json& hyperparameter);
/// "3e-4", with four digits at most.
QString realValueText(double base, double exponent);

} // namespace thresher::gui
