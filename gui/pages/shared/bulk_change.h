#pragma once

#include "gui/models/app_context.h"

#include <QCoreApplication>

namespace thresher::gui {

/// Whether an experiment's state allows that.
bool allows(const api::ExperimentView& experiment, api::Action action);

/// What has come of one request for each of several experiments.
struct BulkOutcome {
    Q_DECLARE_TR_FUNCTIONS(BulkOutcome)

public:
    std::vector<ExperimentId> done;
    std::vector<std::pair<ExperimentId, Message>> refused;
    bool isDeletion = false;

    /// The counts, and the first few refusals.
    [[nodiscard]] QString summary(const ExperimentModel& experiments) const;
};

using BulkRequest = std::function<void(Client&, ExperimentId)>;

/// On another thread. A refusal does not hold up the others.
void changeEach(Session& session, QObject* context, std::vector<ExperimentId> ids, BulkRequest request,
                std::function<void(BulkOutcome)> onOutcome);

/// Asks once, with the counts and with what stands in the way, and gives the experiments to go on with.
void askAboutMany(AppContext& app, QWidget* window, const std::vector<ExperimentId>& ids, api::Action action,
                  const std::function<void(const std::vector<ExperimentId>&)>& onConsent);

} // namespace thresher::gui
