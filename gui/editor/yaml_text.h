#pragma once

#include "common/config/yaml.h"
#include "gui/editor/yaml_layout.h"

namespace thresher::gui {

/// Keys from the root inward; in a list, an index.
using YamlPath = QStringList;

/// A value on one line, that may stand in a block or between brackets.
QString inlineYaml(const Json& value);

/// YAML with "\n" for line ends, and edits of it that touch only what they must: comments, order, quotes and anchors
/// stay. An edit throws a Failure if the result would not be YAML.
class YamlText {
public:
    explicit YamlText(QString text = {});

    [[nodiscard]] const QString& text() const { return m_text; }
    [[nodiscard]] bool isSound() const { return m_layout && m_resolved; }
    /// With aliases and merge keys resolved; null if it is absent.
    [[nodiscard]] const YamlNode* node(const YamlPath& path) const;
    [[nodiscard]] Json value(const YamlPath& path) const;
    /// Null unless the value is written at that path, and not inherited through an alias or a merge key.
    [[nodiscard]] const YamlSpan* span(const YamlPath& path) const;

    /// A new key goes before its sibling `before`, or else last. What comes from an alias or a merge key is overridden
    /// in place, so that its other uses keep their value.
    [[nodiscard]] YamlText withYaml(const YamlPath& path, const QString& yaml, const QString& before = {}) const;
    /// Leaves the text of an equal value alone, also within a list.
    [[nodiscard]] YamlText withValue(const YamlPath& path, const Json& wanted) const;
    [[nodiscard]] YamlText without(const YamlPath& path) const;
    [[nodiscard]] YamlText renamed(const YamlPath& path, const QString& name) const;
    /// With the comment lines right above it. An empty `before` is the end.
    [[nodiscard]] YamlText moved(const YamlPath& path, const QString& before) const;

private:
    [[nodiscard]] YamlText replaced(qsizetype begin, qsizetype end, const QString& text) const;
    [[nodiscard]] YamlText overwritten(const YamlSpan& old, const QString& yaml) const;
    [[nodiscard]] YamlText inserted(const YamlSpan& parent, const YamlPath& keys, const QString& yaml,
                                    const QString& before) const;
    [[nodiscard]] YamlText withItems(const YamlPath& path, const Json& wanted) const;
    [[nodiscard]] qsizetype lineStart(qsizetype at) const;
    [[nodiscard]] qsizetype lineEnd(qsizetype at) const;
    [[nodiscard]] qsizetype startWithComments(const YamlSpan& parent, const YamlSpan& entry) const;
    void needSound() const;

    QString m_text;
    std::optional<YamlSpan> m_layout;
    std::optional<YamlNode> m_resolved;
};

} // namespace thresher::gui
