#pragma once

#include <QHeaderView>

namespace thresher::gui {

/// A table's header that is hardly wider than its titles. Qt's own keeps room for a large arrow in every section.
class SlimHeader : public QHeaderView {
    Q_OBJECT

public:
    SlimHeader();

Q_SIGNALS:
    /// By the user.
    void widthChosen(int section, int width);

protected:
    void paintSection(QPainter* painter, const QRect& area, int section) const override;
    [[nodiscard]] QSize sectionSizeFromContents(int section) const override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    bool m_isFollowingMouse = false;
    int m_dragged = -1;
};

} // namespace thresher::gui
