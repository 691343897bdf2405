#include "gui/editor/yaml_highlighter.h"

#include "gui/look/theme.h"

#include <QRegularExpression>

namespace thresher::gui {

YamlHighlighter::YamlHighlighter(QTextDocument* document) : QSyntaxHighlighter(document) {
    onThemeChange(this, [this] { rehighlight(); });
}

void YamlHighlighter::highlightBlock(const QString& line) {
    static const QRegularExpression tokens(
        R"(((?<!\S)#.*))"
        R"(|((?<![\w./-])[\w<][\w.<-]*(?=:(?:\s|$))))"
        R"(|((?<![^\s\[{,])(?:"(?:[^"\\]|\\.)*"|'[^']*')))"
        R"(|((?<![^\s\[{,])(?:[&*][\w-]+|[-+]?\.?\d[\d_.]*(?:[eE][-+]?\d+)?|true|false|null)(?=\s*(?:[,\]}#]|$))|(?<!\S)&[\w-]+))");
    static constexpr std::array inks{&Theme::muted, &Theme::accent, &Theme::good, &Theme::warning};
    for (const QRegularExpressionMatch& match : tokens.globalMatch(line)) {
        setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                  theme().*inks.at(match.lastCapturedIndex() - 1));
    }
}

} // namespace thresher::gui
