#include "gui/pages/media/media_viewer.h"

#include "gui/pages/media/step_bar.h"

#include <QAction>

namespace thresher::gui {

MediaViewer::MediaViewer(ContentCache& cache, QWidget* board)
    : QDialog(board), m_tile(new MediaTile(cache, true)), m_steps(new StepBar(this)) {
    setAttribute(Qt::WA_DeleteOnClose);
    const auto neighbour = [this](const QString& text, Qt::Key key, int direction) {
        QAction* action = makeAction(this, text, {}, [this, direction] { Q_EMIT neighbourWanted(direction); }, key);
        addAction(action);
        return makeButton(action);
    };
    layOutPage(*this, {{m_tile, 1},
                       row({{m_steps, 1},
                            neighbour(tr("Previous tile"), Qt::Key_Up, -1),
                            neighbour(tr("Next tile"), Qt::Key_Down, 1),
                            makeButton(tr("Close"), {}, [this] { reject(); })})});
    resize(board->window()->size() * 0.92);
}

} // namespace thresher::gui
