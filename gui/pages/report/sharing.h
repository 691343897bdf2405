#pragma once

#include "gui/models/app_context.h"

class QWidget;

namespace thresher::gui {

/// Answers the wishes for an experiment's report and for TensorBoard, with dialogs of that window.
class Sharing : public QObject {
    Q_OBJECT

public:
    Sharing(AppContext& app, QWidget* window);

private:
    void openTensorBoard(const std::function<std::vector<api::TrialView>(Client&)>& listTrials);

    AppContext& m_app;
    QWidget* m_window;
};

} // namespace thresher::gui
