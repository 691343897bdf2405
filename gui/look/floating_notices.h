#pragma once

#include "gui/look/notice_bar.h"

namespace thresher::gui {

/// Notices that lie over the foot of a page, so that nothing moves under the pointer when one comes or goes. Those of a
/// page stand above those of the window around it.
class FloatingNotices : public QWidget {
    Q_OBJECT

public:
    explicit FloatingNotices(QWidget* page, std::initializer_list<NoticeBar*> bars);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool event(QEvent* event) override;

private:
    void place();

    std::vector<NoticeBar*> m_bars;
};

} // namespace thresher::gui
