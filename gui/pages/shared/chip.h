#pragma once

#include "gui/look/widgets.h"

namespace thresher::gui {

/// A few words that can be clicked, in a line of text. They end in "…" where they do not fit.
class Chip : public QAbstractButton {
    Q_OBJECT

public:
    /// With a `tint`, it stands out on a panel of that colour.
    explicit Chip(const Callback& callback, QColor Theme::* tint = nullptr);

    void setContents(const QIcon& symbol, const QString& text, const QString& explanation);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Symbol* m_symbol;
    LineLabel* m_label;
    QColor Theme::* m_tint;
};

} // namespace thresher::gui
