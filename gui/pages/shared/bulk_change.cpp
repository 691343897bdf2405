#include "gui/pages/shared/bulk_change.h"

#include "gui/look/display.h"
#include "gui/look/flat_style.h"

#include <QMessageBox>
#include <QPushButton>

namespace thresher::gui {
namespace {

using BulkObstacles = std::map<ExperimentId, QString>;

/// A line for each of the first few.
QString obstacleLines(const ExperimentModel& experiments, const BulkObstacles& obstacles) {
    constexpr qsizetype most = 5;
    QStringList lines;
    for (const auto& [id, why] : obstacles) {
        if (lines.size() == most) {
            lines << BulkOutcome::tr("… and %1 more.").arg(std::ssize(obstacles) - most);
            break;
        }
        lines << experiments.labelOf(id).simplified().left(60) + ": " + why.simplified().left(200);
    }
    return lines.join('\n');
}

/// The experiments that have a registered or pinned checkpoint. The master has the last word on deleting them.
BulkObstacles keptCheckpointsOf(Client& client, const std::vector<ExperimentId>& ids) {
    std::map<std::string, std::string> modelOf;
    for (const api::ModelView& model : client.call(api::ListModels{}).models) {
        std::ranges::for_each(model.versions, [&](const auto& version) { modelOf[version.checkpoint] = model.name; });
    }
    BulkObstacles obstacles;
    for (const ExperimentId id : ids) {
        for (const api::CheckpointView& one : client.call(api::ListCheckpoints{id, {}, true}).checkpoints) {
            if (const auto model = modelOf.find(one.uuid); model != modelOf.end()) {
                obstacles[id] = BulkOutcome::tr("The model “%1” has a checkpoint of it.").arg(textOf(model->second));
            } else if (one.isPinned) {
                obstacles.try_emplace(id,
                                      BulkOutcome::tr("A checkpoint of trial %1 is pinned.").arg(idText(one.trial)));
            }
        }
    }
    return obstacles;
}

/// The question, and the words of its button.
std::pair<QString, QString> questionAbout(api::Action action, int count) {
    switch (action) {
    case api::Action::Pause:
        return {BulkOutcome::tr("Pause %n experiment(s)?", nullptr, count), BulkOutcome::tr("Pause")};
    case api::Action::Resume:
        return {BulkOutcome::tr("Resume %n experiment(s)?", nullptr, count), BulkOutcome::tr("Resume")};
    case api::Action::Cancel:
        return {BulkOutcome::tr("Cancel %n experiment(s)? Trials are asked to save and exit.", nullptr, count),
                BulkOutcome::tr("Cancel them")};
    case api::Action::Kill:
        return {BulkOutcome::tr("Kill %n experiment(s)? Trials end at once, without saving.", nullptr, count),
                BulkOutcome::tr("Kill them")};
    case api::Action::Archive:
        return {BulkOutcome::tr("Archive %n experiment(s)?", nullptr, count), BulkOutcome::tr("Archive")};
    case api::Action::Unarchive:
        return {BulkOutcome::tr("Unarchive %n experiment(s)?", nullptr, count), BulkOutcome::tr("Unarchive")};
    default:
        return {BulkOutcome::tr("Move %n experiment(s) to the trash?", nullptr, count), BulkOutcome::tr("Delete")};
    }
}

void askDespite(AppContext& app, QWidget* window, std::vector<ExperimentId> ids, api::Action action,
                BulkObstacles obstacles, const std::function<void(const std::vector<ExperimentId>&)>& onConsent) {
    std::erase_if(ids, [&](ExperimentId id) { return app.experiments().find(id) == nullptr; });
    std::int64_t trials = 0;
    bool losesWork = false;
    for (const ExperimentId id : ids) {
        const api::ExperimentView& experiment = *app.experiments().find(id);
        if (!allows(experiment, action)) {
            obstacles[id] = ExperimentModel::stateText(experiment);
        } else if (!obstacles.contains(id)) {
            trials += action == api::Action::Delete ? experiment.endedTrials() : experiment.count(TrialState::Running);
            losesWork = losesWork || (action == api::Action::Pause && experiment.cannotResume);
        }
    }
    std::erase_if(ids, [&](ExperimentId id) { return obstacles.contains(id); });
    const auto [question, consent] = questionAbout(action, static_cast<int>(ids.size()));
    QStringList parts{ids.empty() ? BulkOutcome::tr("This cannot be done with any of them.") : question};
    if (trials > 0) {
        parts.back() += ' ' + BulkOutcome::tr("This concerns %n trial(s).", nullptr, static_cast<int>(trials));
    }
    if (losesWork && trials > 0) {
        parts << BulkOutcome::tr("Trials whose script cannot resume may have to start over.");
    }
    if (!obstacles.empty()) {
        parts << BulkOutcome::tr("%n experiment(s) left out:", nullptr, static_cast<int>(obstacles.size())) + '\n' +
                     obstacleLines(app.experiments(), obstacles);
    }
    auto* box = new QMessageBox(window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(parts.join("\n\n"));
    QPushButton* back = box->addButton(BulkOutcome::tr("Back"), QMessageBox::RejectRole);
    if (!ids.empty()) {
        QPushButton* button = box->addButton(consent, QMessageBox::AcceptRole);
        const bool destroys =
            action == api::Action::Cancel || action == api::Action::Kill || action == api::Action::Delete;
        button->setProperty(FlatStyle::destructiveProperty, destroys);
        box->setDefaultButton(destroys ? back : button);
        QObject::connect(button, &QPushButton::clicked, window, [ids, onConsent] { onConsent(ids); });
    }
    box->open();
}

} // namespace

bool allows(const api::ExperimentView& experiment, api::Action action) {
    switch (action) {
    case api::Action::Pause:
        return experiment.state == ExperimentState::Active;
    case api::Action::Resume:
        return experiment.state == ExperimentState::Paused;
    case api::Action::Cancel:
        return experiment.state <= ExperimentState::Paused;
    case api::Action::Kill:
        return !hasEnded(experiment.state);
    case api::Action::Archive:
        return hasEnded(experiment.state) && !experiment.isArchived;
    case api::Action::Unarchive:
        return experiment.isArchived;
    case api::Action::Delete:
    case api::Action::Restore:
    case api::Action::Purge:
        break;
    }
    return hasEnded(experiment.state);
}

QString BulkOutcome::summary(const ExperimentModel& experiments) const {
    const auto count = static_cast<int>(done.size());
    const QString first = isDeletion ? tr("%n experiment(s) moved to the trash.", nullptr, count)
                                     : tr("%n experiment(s) changed.", nullptr, count);
    BulkObstacles obstacles;
    std::ranges::for_each(refused, [&](const auto& one) { obstacles[one.first] = textOf(one.second); });
    return obstacles.empty() ? first
                             : first + ' ' + tr("%n refused:", nullptr, static_cast<int>(refused.size())) + '\n' +
                                   obstacleLines(experiments, obstacles);
}

void changeEach(Session& session, QObject* context, std::vector<ExperimentId> ids, BulkRequest request,
                std::function<void(BulkOutcome)> onOutcome) {
    session.work(
        context,
        [ids = std::move(ids), request = std::move(request)](Client& client) {
            BulkOutcome outcome;
            for (const ExperimentId id : ids) {
                if (Message error = errorOf([&] { request(client, id); })) {
                    outcome.refused.emplace_back(id, std::move(error));
                } else {
                    outcome.done.push_back(id);
                }
            }
            return outcome;
        },
        std::move(onOutcome));
}

void askAboutMany(AppContext& app, QWidget* window, const std::vector<ExperimentId>& ids, api::Action action,
                  const std::function<void(const std::vector<ExperimentId>&)>& onConsent) {
    if (action != api::Action::Delete) {
        askDespite(app, window, ids, action, {}, onConsent);
        return;
    }
    app.session().work(
        window, [ids](Client& client) { return keptCheckpointsOf(client, ids); },
        [&app, window, ids, onConsent](BulkObstacles kept) {
            askDespite(app, window, ids, api::Action::Delete, std::move(kept), onConsent);
        });
}

} // namespace thresher::gui
