#pragma once

#include "gui/models/app_context.h"
#include "gui/models/leaderboard.h"
#include "gui/pages/shared/request_dialog.h"

namespace thresher::gui {

/// Adds a trial whose hyperparameters the user chooses.
class AddTrialDialog : public RequestDialog {
    Q_OBJECT

public:
    /// The fields start with the values of the selected trial.
    AddTrialDialog(AppContext& app, Leaderboard& board, QWidget* parent);

private:
    void send() override;
    void addChoice(const Hyperparameter& leaf, const Json* value);
    void addField(const Hyperparameter& leaf, const Json* value);

    AppContext& m_app;
    ExperimentId m_experiment;
    std::map<std::string, std::function<std::optional<Json>()>> m_values;
};

} // namespace thresher::gui
