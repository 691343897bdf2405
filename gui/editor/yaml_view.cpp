#include "gui/editor/yaml_view.h"

#include "gui/editor/key_help.h"
#include "gui/editor/line_comments.h"
#include "gui/editor/yaml_highlighter.h"
#include "gui/look/display.h"
#include "gui/look/theme.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QMimeData>
#include <QPainter>
#include <QRegularExpression>
#include <QStringListModel>
#include <QTextBlock>
#include <QToolTip>

namespace thresher::gui {

YamlView::YamlView(ConfigDocument& config) : m_config(config), m_completer(new QCompleter(this)) {
    new YamlHighlighter(config.textDocument());
    onThemeChange(this, [this] { markProblems(); });
    setAccessibleName(tr("YAML"));
    setDocument(config.textDocument());
    setFont(fontFor(TextRole::Code));
    document()->setDefaultFont(font());
    setViewportMargins(fontMetrics().horizontalAdvance("8888") + 6, 0, 0, 0);
    m_completer->setModel(new QStringListModel(m_completer));
    m_completer->setWidget(this);
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, [this](const QString& word) {
        insertPlainText(word.sliced(m_completer->completionPrefix().size()));
        complete(word.endsWith(' '));
    });
    connect(&config, &ConfigDocument::changed, this, &YamlView::markProblems);
    connect(&config, &ConfigDocument::editedAt, this, [this](int position) {
        QTextCursor cursor(document());
        cursor.setPosition(position);
        setTextCursor(cursor);
    });
    connect(this, &QPlainTextEdit::updateRequest, this, [this] { update(0, 0, viewport()->x(), height()); });
    markProblems();
}

void YamlView::goTo(const Location& location) {
    setTextCursor(cursorAt(location));
    setFocus();
}

QString YamlView::helpAt(const QTextCursor& cursor) const {
    QStringList lines;
    for (const auto* problems : {&m_config.report().errors, &m_config.report().warnings}) {
        for (const Diagnostic& problem : *problems) {
            if (problem.location.line == cursor.blockNumber() + 1) {
                lines << textOf(problem.message);
            }
        }
    }
    QTextCursor end = cursor;
    end.movePosition(QTextCursor::EndOfWord);
    const TypingPlace place = TypingPlace::after(textBefore(end));
    lines << helpFor(place.isValue ? place.path : place.path + YamlPath{place.word});
    return lines.join('\n').trimmed();
}

bool YamlView::event(QEvent* event) {
    if (event->type() == QEvent::Paint) {
        QPlainTextEdit::event(event);
        paintLineNumbers();
        return true;
    }
    return QPlainTextEdit::event(event);
}

bool YamlView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), asToolTip(helpAt(cursorForPosition(help->pos()))), this);
        return true;
    }
    return QPlainTextEdit::viewportEvent(event);
}

void YamlView::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    // The list of problems takes its room while the user types.
    if (hasFocus()) {
        ensureCursorVisible();
    }
}

void YamlView::paintEvent(QPaintEvent* event) {
    QPlainTextEdit::paintEvent(event);
    QPainter painter(viewport());
    painter.setPen(theme().muted);
    painter.setFont(fontFor(TextRole::Caption));
    for (const auto& [number, hint] : m_hints) {
        if (const QTextBlock line = document()->findBlockByNumber(number); line.isValid()) {
            QTextCursor end(line);
            end.movePosition(QTextCursor::EndOfBlock);
            const QRect room = cursorRect(end).adjusted(12, 0, 12 + painter.fontMetrics().horizontalAdvance(hint), 0);
            if (room.right() < viewport()->width()) {
                painter.drawText(room, Qt::AlignVCenter, hint);
            }
        }
    }
}

void YamlView::keyPressEvent(QKeyEvent* event) {
    static const QRegularExpression indentation("^ *");
    const int key = event->key();
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    const QString line = textCursor().block().text().first(textCursor().positionInBlock());
    if (m_completer->popup()->isVisible() && (isEnter || key == Qt::Key_Tab || key == Qt::Key_Escape)) {
        event->ignore(); // The completer takes it from here.
    } else if (key == Qt::Key_Space && event->modifiers() == Qt::ControlModifier) {
        complete(true);
    } else if (key == Qt::Key_Slash && event->modifiers().testFlag(Qt::ControlModifier)) {
        toggleComments(textCursor());
    } else if (key == Qt::Key_Tab) {
        insertPlainText("  ");
    } else if (isEnter) {
        insertPlainText("\n" + indentation.match(line).captured() + (line.trimmed().endsWith(':') ? "  " : ""));
    } else {
        QPlainTextEdit::keyPressEvent(event);
        if ((!event->text().isEmpty() && event->text().front().isLetter()) || m_completer->popup()->isVisible()) {
            complete(false);
        }
    }
}

/// Tab indents at the start of a line, and elsewhere moves on, so that the keyboard is never trapped here.
bool YamlView::focusNextPrevChild(bool next) {
    const QTextCursor cursor = textCursor();
    const bool indents =
        next && cursor.position() > 0 && cursor.block().text().first(cursor.positionInBlock()).trimmed().isEmpty();
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): the parent's never lets Tab leave.
    return !indents && !m_completer->popup()->isVisible() && QWidget::focusNextPrevChild(next);
}

bool YamlView::canInsertFromMimeData(const QMimeData* source) const {
    // Files are for the window.
    return source->hasFormat(Block::mimeType) || (!source->hasUrls() && QPlainTextEdit::canInsertFromMimeData(source));
}

void YamlView::dropEvent(QDropEvent* event) {
    const auto block = Block::from(event->mimeData());
    if (!block) {
        QPlainTextEdit::dropEvent(event);
        return;
    }
    // The base class must still take its drop cursor away.
    QDragLeaveEvent leave;
    dragLeaveEvent(&leave);
    const QTextCursor cursor = cursorForPosition(event->position().toPoint());
    event->setDropAction(Qt::CopyAction);
    event->accept();
    Q_EMIT blockDropped(*block, {keyOfLine(cursor.block()), event->position().y() > cursorRect(cursor).center().y()});
}

QTextCursor YamlView::cursorAt(const Location& location) const {
    const QTextBlock line = document()->findBlockByNumber(std::clamp(location.line, 1, blockCount()) - 1);
    QTextCursor cursor(line);
    // Columns count bytes.
    const auto column = QString::fromUtf8(line.text().toUtf8().left(std::max(0, location.column - 1))).size();
    cursor.setPosition(line.position() + std::min(static_cast<int>(column), line.length() - 1));
    return cursor;
}

QString YamlView::textBefore(const QTextCursor& cursor) const {
    return m_config.text().first(cursor.position());
}

YamlPath YamlView::keyOfLine(const QTextBlock& line) const {
    const auto colon = line.text().indexOf(':');
    if (colon < 0) {
        return line.previous().isValid() ? keyOfLine(line.previous()) : YamlPath();
    }
    return TypingPlace::after(m_config.text().first(line.position() + colon + 1)).path;
}

void YamlView::markProblems() {
    QList<QTextEdit::ExtraSelection> marks;
    for (const auto& [problems, colour] :
         {std::pair{&m_config.report().warnings, theme().warning}, {&m_config.report().errors, theme().bad}}) {
        for (const Diagnostic& problem : *problems) {
            QTextEdit::ExtraSelection mark{cursorAt(problem.location)};
            mark.cursor.movePosition(mark.cursor.atBlockEnd() ? QTextCursor::StartOfBlock : QTextCursor::EndOfWord,
                                     QTextCursor::KeepAnchor);
            if (!mark.cursor.hasSelection()) {
                mark.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            }
            mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
            mark.format.setUnderlineColor(colour);
            mark.format.setBackground(blend(theme().surface, colour, 0.14));
            marks << mark;
        }
    }
    setExtraSelections(marks);
    m_hints.clear();
    for (const YamlPath& path : hyperparametersOf(m_config.yaml())) {
        if (const QString range = realRangeOf(m_config.yaml().value(path)); !range.isEmpty()) {
            m_hints[m_config.yaml().node(path)->keyLocation.line - 1] = range;
        }
    }
    viewport()->update();
}

void YamlView::complete(bool wasAsked) {
    const TypingPlace place = TypingPlace::after(textBefore(textCursor()));
    // Without the word, which is seldom YAML yet, the text tells which keys are there already.
    const YamlText rest(m_config.text().remove(textCursor().position() - place.word.size(), place.word.size()));
    static_cast<QStringListModel*>(m_completer->model())->setStringList(completionsAt(place, rest));
    m_completer->setCompletionPrefix(place.word);
    if (m_completer->completionCount() == 0 || m_completer->currentCompletion() == place.word ||
        (place.word.isEmpty() && !wasAsked)) {
        m_completer->popup()->hide();
        return;
    }
    QRect anchor = cursorRect().translated(viewport()->x(), 0);
    anchor.setWidth(m_completer->popup()->sizeHintForColumn(0) + 24);
    m_completer->complete(anchor);
    m_completer->popup()->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

void YamlView::paintLineNumbers() {
    QPainter painter(this);
    const QRect gutter(1, 1, viewport()->x() - 1, height() - 2);
    painter.setClipRect(gutter);
    painter.fillRect(gutter, theme().surface);
    for (QTextBlock line = firstVisibleBlock(); line.isValid(); line = line.next()) {
        const QRectF area = blockBoundingGeometry(line).translated(contentOffset());
        if (area.top() > height()) {
            break;
        }
        const bool hasError = std::ranges::count(m_config.report().errors, line.blockNumber() + 1,
                                                 [](const Diagnostic& error) { return error.location.line; }) > 0;
        painter.setPen(hasError ? theme().bad : blend(theme().surface, theme().muted, 0.7));
        painter.drawText(QRectF(0, area.top() + 1, gutter.width() - 4, fontMetrics().height()), Qt::AlignRight,
                         QString::number(line.blockNumber() + 1));
    }
}

} // namespace thresher::gui
