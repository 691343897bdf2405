#pragma once

#include "gui/pages/shared/bulk_change.h"
#include "gui/pages/shared/request_dialog.h"

class QComboBox;
class QLineEdit;

/// The dialogs that sort experiments into projects and give them labels. Each hands on its request for one experiment.
namespace thresher::gui {

class ProjectDialog : public RequestDialog {
    Q_OBJECT

public:
    ProjectDialog(const ExperimentModel& experiments, const std::vector<ExperimentId>& ids,
                  std::function<void(BulkRequest)> apply, QWidget* parent);

private:
    void send() override;

    std::function<void(BulkRequest)> m_apply;
    QComboBox* m_project;
};

class LabelsDialog : public RequestDialog {
    Q_OBJECT

public:
    LabelsDialog(const ExperimentModel& experiments, const std::vector<ExperimentId>& ids,
                 std::function<void(BulkRequest)> apply, QWidget* parent);

private:
    void send() override;

    std::function<void(BulkRequest)> m_apply;
    QLineEdit* m_added;
    QLineEdit* m_removed;
};

} // namespace thresher::gui
