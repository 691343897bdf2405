#pragma once

#include <QTextCursor>

namespace thresher::gui {

/// Turns the cursor's lines into comments, or back if all of them are. It is one step of undo.
void toggleComments(QTextCursor cursor);

} // namespace thresher::gui
