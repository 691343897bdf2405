#pragma once

#include "gui/models/app_context.h"

namespace thresher::gui {

/// Sums up what has happened since the window was last open, or since servers began to act alone.
class AwaySummary : public QObject {
    Q_OBJECT

public:
    AwaySummary(AppContext& app, QObject* parent);

    /// Stores the experiments' present state, for the next window to compare with.
    void store() const;

Q_SIGNALS:
    /// With the experiment that the first line is about.
    void summedUp(const QString& text, thresher::ExperimentId experiment);

private:
    void update();
    [[nodiscard]] fs::path file() const { return m_app.session().workspace().root() / "seen"; }
    static QString lineFor(const api::ExperimentView& before, const api::ExperimentView& now);

    AppContext& m_app;
    /// The unfinished experiments, as they were at the last look, and as they were before an absence.
    std::map<ExperimentId, api::ExperimentView> m_last;
    std::map<ExperimentId, api::ExperimentView> m_beforeAbsence;
};

} // namespace thresher::gui
