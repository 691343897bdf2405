#include "gui/pages/shared/filter_field.h"

#include "gui/look/display.h"
#include "gui/look/frozen_table.h"
#include "gui/look/widgets.h"
#include "gui/models/trial_filter.h"

#include <QCompleter>
#include <QLineEdit>
#include <QRegularExpression>
#include <QStringListModel>

namespace thresher::gui {

FilterField::FilterField(const ColumnTitles& titles)
    : m_titles(titles), m_edit(makeSearchField(tr("Filter"), tr("Filter, such as: acc>0.7 !failed"))),
      m_names(new QStringListModel(this)), m_completer(new QCompleter(m_names, this)) {
    setLayout(row({m_edit}));
    setFocusProxy(m_edit);
    m_edit->setMinimumWidth(fontMetrics().horizontalAdvance(m_edit->placeholderText()) + 44);
    m_edit->setToolTip(asToolTip(tr("All terms must hold. For example:") +
                                 "\nval/acc>0.7   val/acc.max>=0.8\noptimizer=sgd,lion   trial=3,7,9\n"
                                 "duration>5min   reason~memory\ntags=baseline   starred   !failed"));
    m_completer->setWidget(m_edit);
    m_completer->setFilterMode(Qt::MatchContains);
    m_completer->setCaseSensitivity(Qt::CaseInsensitive);
    m_completer->setMaxVisibleItems(10);
    m_completer->popup()->setAccessibleName(tr("Columns"));
    m_completer->popup()->setItemDelegate(new DenseDelegate(this));
    m_typing.setSingleShot(true);
    connect(m_edit, &QLineEdit::textChanged, this, [this] { m_typing.start(200); });
    connect(m_edit, &QLineEdit::textEdited, this, &FilterField::offerNames);
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &FilterField::complete);
    connect(&m_typing, &QTimer::timeout, this, [this] {
        // Half a name would match nothing, and empty every view.
        if (m_completer->popup()->isVisible()) {
            m_typing.start();
        } else {
            Q_EMIT typed(m_edit->text());
        }
    });
}

void FilterField::setText(const QString& text) {
    if (text != m_edit->text()) {
        m_edit->setText(text);
    }
    m_typing.stop();
}

qsizetype FilterField::wordStart() const {
    const QString before = m_edit->text().first(m_edit->cursorPosition());
    const qsizetype start = before.lastIndexOf(' ') + 1;
    return start + (before.sliced(start).startsWith('!') ? 1 : 0);
}

void FilterField::offerNames() {
    static const QRegularExpression signs("[<>=!~]");
    const QString word = m_edit->text().first(m_edit->cursorPosition()).sliced(wordStart());
    const bool isValue = m_edit->text().first(wordStart()).trimmed().right(1).contains(QRegularExpression("[<>=~]"));
    if (word.isEmpty() || isValue || word.contains(signs) || numberIn(word)) {
        m_completer->popup()->hide();
        return;
    }
    // Listing tens of thousands of names is too slow for every key.
    if (!m_completer->popup()->isVisible()) {
        QStringList names = TrialFilter::words();
        if (!m_titles.objective.empty()) {
            names.prepend(textOf(m_titles.names.nameOf({ColumnKind::Metric, m_titles.objective, validationGroup})));
        }
        for (const api::TrialColumn& column : m_titles.offered()) {
            names << textOf(m_titles.names.nameOf(column));
        }
        names.removeDuplicates();
        m_names->setStringList(names);
    }
    m_completer->setCompletionPrefix(word);
    if (m_completer->completionCount() == 1 && m_completer->currentCompletion() == word) {
        m_completer->popup()->hide();
    } else {
        m_completer->complete();
    }
}

void FilterField::complete(const QString& name) {
    static const QRegularExpression needsQuotes(R"([\s<>=!~])");
    const auto start = static_cast<int>(wordStart());
    m_edit->setSelection(start, m_edit->cursorPosition() - start);
    m_edit->insert(name.contains(needsQuotes) ? '"' + name + '"' : name);
    m_completer->popup()->hide();
}

} // namespace thresher::gui
