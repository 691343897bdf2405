#include "gui/window/deletion_undo.h"

#include "gui/look/display.h"

namespace thresher::gui {

DeletionUndo::DeletionUndo(AppContext& app, QObject* parent) : QObject(parent), m_app(app) {
    connect(&app, &AppContext::movedToTrash, this, &DeletionUndo::onMovedToTrash);
    connect(&app, &AppContext::masterReplaced, this, [this] {
        m_steps.clear();
        Q_EMIT undone();
    });
}

void DeletionUndo::undo() {
    if (m_steps.empty()) {
        return;
    }
    const std::vector<api::ExperimentView> step = std::move(m_steps.back());
    m_steps.pop_back();
    m_sinceLast.invalidate();
    for (const api::ExperimentView& experiment : step) {
        m_app.session().request(api::ChangeExperiment{experiment.id, api::Action::Restore}, this,
                                [this, isAlone = step.size() == 1](const api::ExperimentView& restored) {
                                    if (isAlone) {
                                        m_app.reveal(restored);
                                    }
                                });
    }
    Q_EMIT undone();
}

void DeletionUndo::onMovedToTrash(const api::ExperimentView& experiment) {
    // Experiments that are deleted together are reported one by one, faster than a hand could delete them.
    constexpr int togetherMillis = 700;
    if (m_steps.empty() || !m_sinceLast.isValid() || m_sinceLast.hasExpired(togetherMillis)) {
        m_steps.emplace_back();
    }
    m_sinceLast.start();
    m_steps.back().push_back(experiment);
    QStringList names;
    std::ranges::transform(m_steps.back(), std::back_inserter(names),
                           [](const api::ExperimentView& one) { return textOf(one.name); });
    Q_EMIT deleted(names);
}

} // namespace thresher::gui
