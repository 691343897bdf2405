#pragma once

#include "gui/models/app_context.h"
#include "gui/pages/shared/request_dialog.h"

namespace thresher::gui {

/// Starts an experiment that trains the best settings again with fresh seeds.
class RecheckDialog : public RequestDialog {
    Q_OBJECT

public:
    RecheckDialog(AppContext& app, ExperimentId experiment, QWidget* parent);

private:
    void send() override;

    AppContext& m_app;
    api::Recheck m_request;
};

} // namespace thresher::gui
