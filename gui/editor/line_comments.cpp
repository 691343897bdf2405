#include "gui/editor/line_comments.h"

#include <QTextBlock>
#include <QTextDocument>

#include <algorithm>

namespace thresher::gui {
namespace {

int spacesBefore(const QTextBlock& line) {
    const QString text = line.text();
    return static_cast<int>(std::ranges::find_if(text, [](QChar letter) { return letter != ' '; }) - text.begin());
}

/// Without blank ones, and without a last one at whose very start the selection ends.
std::vector<QTextBlock> linesUnder(const QTextCursor& cursor) {
    const int last = cursor.selectionEnd() - (cursor.hasSelection() ? 1 : 0);
    std::vector<QTextBlock> lines;
    for (QTextBlock line = cursor.document()->findBlock(cursor.selectionStart());
         line.isValid() && line.position() <= last; line = line.next()) {
        if (!line.text().trimmed().isEmpty()) {
            lines.push_back(line);
        }
    }
    return lines;
}

} // namespace

void toggleComments(QTextCursor cursor) {
    const std::vector<QTextBlock> lines = linesUnder(cursor);
    if (lines.empty()) {
        return;
    }
    const bool areComments =
        std::ranges::all_of(lines, [](const QTextBlock& line) { return line.text().at(spacesBefore(line)) == '#'; });
    // All marks go into one column, so that the lines keep their indentation among themselves.
    const int column = spacesBefore(*std::ranges::min_element(lines, {}, spacesBefore));
    cursor.beginEditBlock();
    for (const QTextBlock& line : lines) {
        if (areComments) {
            const int length = line.text().sliced(spacesBefore(line)).startsWith("# ") ? 2 : 1;
            cursor.setPosition(line.position() + spacesBefore(line));
            cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor, length);
            cursor.removeSelectedText();
        } else {
            cursor.setPosition(line.position() + column);
            cursor.insertText("# ");
        }
    }
    cursor.endEditBlock();
}

} // namespace thresher::gui
