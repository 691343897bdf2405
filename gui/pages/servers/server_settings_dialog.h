#pragma once

#include "gui/session/session.h"

#include <QDialog>

namespace thresher::gui {

class ServerSettingsDialog : public QDialog {
    Q_OBJECT

public:
    ServerSettingsDialog(Session& session, const api::AgentView& agent, QWidget* parent);
};

} // namespace thresher::gui
