#include "gui/pages/report/sharing.h"

#include "gui/client/trial_list.h"
#include "gui/pages/report/experiment_report.h"
#include "gui/pages/report/tensorboard_dialog.h"

namespace thresher::gui {

Sharing::Sharing(AppContext& app, QWidget* window) : QObject(window), m_app(app), m_window(window) {
    connect(&app, &AppContext::reportWanted, this, [this](ExperimentId id) { offerReport(m_app, id, m_window); });
    connect(&app, &AppContext::tensorBoardWanted, this,
            [this](ExperimentId id) { openTensorBoard([id](Client& client) { return listTrials(client, id); }); });
    connect(&app, &AppContext::tensorBoardOfTrialsWanted, this, [this](const std::vector<TrialId>& ids) {
        openTensorBoard([ids](Client& client) {
            std::vector<api::TrialView> trials;
            std::ranges::transform(ids, std::back_inserter(trials),
                                   [&](TrialId id) { return client.call(api::GetTrial{id}).trial; });
            return trials;
        });
    });
}

void Sharing::openTensorBoard(const std::function<std::vector<api::TrialView>(Client&)>& listTrials) {
    // One at a time, since each takes hundreds of megabytes.
    delete m_window->findChild<TensorBoardDialog*>();
    (new TensorBoardDialog(m_app.session(), listTrials, m_window))->show();
}

} // namespace thresher::gui
