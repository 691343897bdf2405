#pragma once

#include "gui/editor/block_edits.h"
#include "gui/editor/config_document.h"

#include <QPlainTextEdit>

class QCompleter;

namespace thresher::gui {

/// The config's text, with line numbers, colours, completion, help on hover, and its errors underlined.
class YamlView : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit YamlView(ConfigDocument& config);

    void goTo(const Location& location);
    /// What hovering there shows.
    [[nodiscard]] QString helpAt(const QTextCursor& cursor) const;
    [[nodiscard]] QCompleter& completer() const { return *m_completer; }

Q_SIGNALS:
    void blockDropped(const thresher::gui::Block& block, const thresher::gui::DropPlace& place);

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    bool canInsertFromMimeData(const QMimeData* source) const override;
    void dropEvent(QDropEvent* event) override;

private:
    [[nodiscard]] QTextCursor cursorAt(const Location& location) const;
    [[nodiscard]] QString textBefore(const QTextCursor& cursor) const;
    [[nodiscard]] YamlPath keyOfLine(const QTextBlock& line) const;
    void markProblems();
    void complete(bool wasAsked);
    void paintLineNumbers();

    ConfigDocument& m_config;
    QCompleter* m_completer;
    /// The real values of log ranges, by line.
    std::map<int, QString> m_hints;
};

} // namespace thresher::gui
