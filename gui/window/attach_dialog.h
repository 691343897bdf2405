#pragma once

#include "gui/session/session.h"

#include <QDialog>

namespace thresher::gui {

/// Attaches the workspace to a master on another machine, or detaches it.
class AttachDialog : public QDialog {
    Q_OBJECT

public:
    AttachDialog(Session& session, QWidget* parent);
};

} // namespace thresher::gui
