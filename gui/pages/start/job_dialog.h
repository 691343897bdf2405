#pragma once

#include "gui/client/job.h"
#include "gui/models/app_context.h"
#include "gui/pages/shared/request_dialog.h"

class QCheckBox;
class QComboBox;
class QLineEdit;
class QSpinBox;

namespace thresher::gui {

/// Starts one command as a job.
class JobDialog : public RequestDialog {
    Q_OBJECT

public:
    /// The fields begin as `order` has them.
    JobDialog(AppContext& app, JobOrder order, QWidget* parent);

private:
    void send() override;

    AppContext& m_app;
    JobOrder m_order;
    QLineEdit* m_command;
    QLineEdit* m_folder;
    QLineEdit* m_name;
    QSpinBox* m_slots;
    QComboBox* m_after;
    QCheckBox* m_buildsEnvironment;
};

} // namespace thresher::gui
