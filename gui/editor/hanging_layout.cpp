#include "gui/editor/hanging_layout.h"

#include <QFontMetricsF>
#include <QTextBlock>
#include <QTextLayout>

namespace thresher::gui {
namespace {

void wrapWithIndent(QTextLayout& lines, double indent) {
    const QPointF start = lines.lineAt(0).position();
    const double width = lines.lineAt(0).width();
    double top = start.y();
    lines.beginLayout();
    for (QTextLine line = lines.createLine(); line.isValid(); line = lines.createLine()) {
        const double own = line.lineNumber() == 0 ? 0 : std::min(indent, width / 2);
        line.setLeadingIncluded(true);
        line.setLineWidth(width - own);
        line.setPosition({start.x() + own, top});
        top += line.height();
    }
    lines.endLayout();
}

} // namespace

QRectF HangingLayout::blockBoundingRect(const QTextBlock& block) const {
    const QRectF usual = QPlainTextDocumentLayout::blockBoundingRect(block);
    QTextLayout* lines = block.layout();
    if (lines == nullptr || lines->lineCount() < 2 || lines->lineAt(1).x() > lines->lineAt(0).x() ||
        lines->lineAt(0).width() <= 1) {
        return usual;
    }
    const QString text = block.text();
    const auto spaces = std::ranges::find_if(text, [](QChar letter) { return letter != ' '; }) - text.begin();
    wrapWithIndent(*lines,
                   QFontMetricsF(document()->defaultFont()).horizontalAdvance(' ') * static_cast<double>(spaces + 4));
    if (block.lineCount() != lines->lineCount()) {
        QTextBlock(block).setLineCount(lines->lineCount());
        // Queued, because the editor may be painting.
        QAbstractTextDocumentLayout* self = document()->documentLayout();
        QMetaObject::invokeMethod(
            self, [self] { Q_EMIT self->documentSizeChanged(self->documentSize()); }, Qt::QueuedConnection);
    }
    return QPlainTextDocumentLayout::blockBoundingRect(block);
}

} // namespace thresher::gui
