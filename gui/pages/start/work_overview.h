#pragma once

#include "gui/models/app_context.h"

#include <QWidget>

class QTreeWidget;

namespace thresher::gui {

/// The experiments that are under way, and those that the user has lately looked at. A click opens one.
class WorkOverview : public QWidget {
    Q_OBJECT

public:
    explicit WorkOverview(AppContext& app);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Section {
        QWidget* whole = nullptr;
        QTreeWidget* table = nullptr;
    };

    Section makeSection(const QString& title, const QString& timeTitle);
    void refresh();
    static void list(const Section& section, const std::vector<const api::ExperimentView*>& experiments);

    AppContext& m_app;
    Section m_underWay;
    Section m_recent;
};

} // namespace thresher::gui
