#include "gui/pages/experiment/recheck_dialog.h"

#include <QSpinBox>

namespace thresher::gui {

RecheckDialog::RecheckDialog(AppContext& app, ExperimentId experiment, QWidget* parent)
    : RequestDialog(parent, tr("Recheck the best"),
                    tr("The best result of a search is partly luck. A new experiment trains its best settings in full "
                       "with fresh seeds, and ranks them by their mean."),
                    tr("Start")),
      m_app(app), m_request{experiment} {
    for (const auto& [name, count] :
         {std::pair{tr("Best settings"), &m_request.top}, {tr("Seeds for each"), &m_request.seeds}}) {
        auto* box = new QSpinBox;
        box->setAccessibleName(name);
        box->setRange(1, 100);
        box->setValue(static_cast<int>(*count));
        connect(box, &QSpinBox::valueChanged, this, [count](int value) { *count = value; });
        addRow(name, box);
    }
}

void RecheckDialog::send() {
    m_app.session().request(
        m_request, this,
        [this](const api::ExperimentView& started) {
            accept();
            m_app.reveal(started);
        },
        awaitReply());
}

} // namespace thresher::gui
