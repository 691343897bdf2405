#pragma once

#include <QPlainTextDocumentLayout>

namespace thresher::gui {

/// Lays out plain text so that the rest of a wrapped line stands further in than its start. At the margin, it would
/// read as wrong indentation.
class HangingLayout : public QPlainTextDocumentLayout {
public:
    using QPlainTextDocumentLayout::QPlainTextDocumentLayout;

    /// The editor asks for this before it paints a line or finds a place in it, and Qt has no other hook.
    [[nodiscard]] QRectF blockBoundingRect(const QTextBlock& block) const override;
};

} // namespace thresher::gui
