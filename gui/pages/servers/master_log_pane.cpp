#include "gui/pages/servers/master_log_pane.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"

#include <QPlainTextEdit>
#include <QScrollBar>

namespace thresher::gui {

MasterLogPane::MasterLogPane(AppContext& app) {
    QPlainTextEdit* text = makeTextView(tr("The master's log"));
    auto* placeholder = new Placeholder(text);
    layOutTab(this, {text});
    m_refresher = new Refresher(app.session(), this, 1500, [=, this] {
        m_refresher->call(api::GetMasterLog{}, [=](const api::FileChunk& log) {
            QScrollBar& bar = *text->verticalScrollBar();
            if (const QString lines = logText(log.bytes.view());
                bar.value() == bar.maximum() && lines != text->toPlainText()) {
                text->setPlainText(lines);
                bar.setValue(bar.maximum());
            }
            placeholder->hide();
        });
    });
    m_refresher->poll();
    showFailuresIn(placeholder, m_refresher);
}

} // namespace thresher::gui
