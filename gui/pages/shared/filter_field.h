#pragma once

#include "gui/look/column_text.h"

#include <QTimer>
#include <QWidget>

class QCompleter;
class QLineEdit;
class QStringListModel;

namespace thresher::gui {

/// The field for a TrialFilter's text, which completes the names of columns.
class FilterField : public QWidget {
    Q_OBJECT

public:
    /// It refers to `titles`.
    explicit FilterField(const ColumnTitles& titles);

    /// Without `typed`.
    void setText(const QString& text);

Q_SIGNALS:
    /// After a short pause.
    void typed(const QString& text);

private:
    /// Of the word before the cursor.
    [[nodiscard]] qsizetype wordStart() const;
    void offerNames();
    void complete(const QString& name);

    const ColumnTitles& m_titles;
    QLineEdit* m_edit;
    QStringListModel* m_names;
    QCompleter* m_completer;
    QTimer m_typing;
};

} // namespace thresher::gui
