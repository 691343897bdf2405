#pragma once

#include <QStringList>

#include <optional>
#include <vector>

namespace thresher::gui {

/// A YAML value as it is written, with its place in the text. Aliases and merge keys are left as they are.
struct YamlSpan {
    enum class Kind : std::uint8_t { Scalar, Alias, List, Map };

    Kind kind = Kind::Scalar;
    /// Without its anchor and tag. A block ends with its last value.
    qsizetype begin = 0;
    qsizetype end = 0;
    /// In brackets or braces.
    bool isFlow = false;
    /// In a list, the index.
    QString key;
    /// Where its key, or in a list the value with its anchor, begins.
    qsizetype keyBegin = 0;
    qsizetype keyEnd = 0;
    std::vector<YamlSpan> children;

    [[nodiscard]] bool isBlock() const { return (kind == Kind::List || kind == Kind::Map) && !isFlow; }
    [[nodiscard]] const YamlSpan* child(const QString& name) const;
    [[nodiscard]] const YamlSpan* find(const QStringList& path) const;
};

/// Nothing if the text is not YAML. libyaml reads it, because yaml-cpp does not tell where a value ends.
std::optional<YamlSpan> layOutYaml(const QString& text);

} // namespace thresher::gui
