#pragma once

#include <QSyntaxHighlighter>

namespace thresher::gui {

class YamlHighlighter : public QSyntaxHighlighter {
public:
    explicit YamlHighlighter(QTextDocument* document);

protected:
    void highlightBlock(const QString& line) override;
};

} // namespace thresher::gui
