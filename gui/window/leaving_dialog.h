#pragma once

#include "gui/models/app_context.h"

#include <QDialog>

namespace thresher::gui {

/// Says what will go on after the window has closed, and offers to pause it instead. Accepted means quit.
class LeavingDialog : public QDialog {
    Q_OBJECT

public:
    LeavingDialog(AppContext& app, QWidget* parent);

    /// The experiments that the user should hear about before quitting.
    static std::vector<api::ExperimentView> concerned(AppContext& app);

private:
    static QString outlookOf(const api::ExperimentView& experiment);
};

} // namespace thresher::gui
