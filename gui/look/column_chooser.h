#pragma once

#include "gui/look/column_text.h"

#include <QComboBox>
#include <QFrame>

class QLabel;
class QTreeWidget;

namespace thresher::gui {

/// A popup in which columns are found by a part of their name. It deletes itself when it closes.
class ColumnChooser : public QFrame {
    Q_OBJECT

public:
    using Columns = std::vector<api::TrialColumn>;

    /// More would make a table slow, and nobody could read them.
    static constexpr std::size_t mostChosen = 200;

    /// Calls back at each tick with all that are ticked, new ones last, or with none if the user wants the usual ones.
    static void pickMany(QWidget* anchor, const ColumnTitles& titles, const Columns& offered, Columns chosen,
                         std::function<void(const Columns&)> onChange);
    static void pickOne(QWidget* anchor, const ColumnTitles& titles, const Columns& offered,
                        const std::function<void(const api::TrialColumn&)>& onPick);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    ColumnChooser(QWidget* anchor, const ColumnTitles& titles, const Columns& offered, std::optional<Columns> chosen,
                  std::function<void(const Columns&)> onChange);

    void list();
    void take(int row);
    void takeAllFound();
    void showTicks();

    std::vector<std::pair<api::TrialColumn, QString>> m_offered;
    Columns m_listed;
    /// Nothing where one column is picked.
    std::optional<Columns> m_chosen;
    std::function<void(const Columns&)> m_onChange;
    QLineEdit* m_search;
    QTreeWidget* m_list;
    QLabel* m_note;
};

/// Chooses one column: from a few that are likely, or with the chooser from all.
class ColumnBox : public QComboBox {
    Q_OBJECT

public:
    /// It refers to `titles`. `pattern` has %1 for a column's title.
    ColumnBox(const QString& name, const ColumnTitles& titles, QString pattern = "%1");

    void setColumns(std::vector<api::TrialColumn> likely, const api::TrialColumn& current);

Q_SIGNALS:
    void picked(const thresher::api::TrialColumn& column);

private:
    const ColumnTitles& m_titles;
    QString m_pattern;
    std::vector<api::TrialColumn> m_columns;
    QStringList m_texts;
    int m_current = 0;
};

} // namespace thresher::gui
