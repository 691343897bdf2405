#include "gui/pages/all_trials/all_trials_page.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/pages/all_trials/catalog_groups.h"
#include "gui/pages/all_trials/catalog_table.h"
#include "gui/pages/shared/filter_field.h"
#include "gui/pages/shared/table_export_menu.h"
#include "gui/pages/shared/views_button.h"

#include <QComboBox>

namespace thresher::gui {

AllTrialsPage::AllTrialsPage(AppContext& app)
    : m_app(app), m_view(new ViewState(app.session(), this)), m_catalog(new TrialCatalog(app.session(), this)),
      m_model(new CatalogModel(*m_catalog, app.experiments(), *m_view, this)),
      m_table(new CatalogTable(app, *m_model, *m_view)), m_groups(new CatalogGroups(app.session(), *m_model, *m_view)),
      m_scope(makeChoice(tr("Experiments"))), m_status(new LineLabel(TextRole::Caption)),
      m_columns(makeButton(tr("Columns"), "columns", [this] { m_table->openChooser(m_columns); })),
      m_compare(makeButton(tr("Compare"), "compare", [this] { compare(); })), m_placeholder(new Placeholder(m_table)) {
    auto* filter = new FilterField(m_catalog->titles());
    auto* exports = new TableExportMenu(app.session(), this, [this] {
        return m_groups->isOn() ? m_groups->plainTable()
                                : PlainTable::of(m_catalog->titles(), m_model->columns(), m_model->rowCount(),
                                                 std::bind_front(&CatalogModel::valueAt, m_model));
    });
    layOutPage(*this, {row({makeTag(TextRole::Title, tr("All trials")), {m_status, 1}, new ViewsButton(*m_view)}, 16),
                       row({m_scope, {filter, 1}, m_groups->choice(), m_columns, m_compare, exports->makeButton()}),
                       {m_table, 1},
                       {m_groups, 1}});
    connect(filter, &FilterField::typed, m_model, &CatalogModel::setFilterText);
    connect(m_view, &ViewState::replaced, this, [this, filter] {
        filter->setText(m_model->filterText());
        followScope();
    });
    connect(m_scope, &QComboBox::activated, this, [this](int index) {
        m_view->set("scope", m_scopes.at(index));
        followScope();
    });
    auto* refresher = new Refresher(app.session(), this, 1000, [this] { followScope(); });
    connect(&app, &AppContext::experimentsChanged, refresher, &Refresher::markStale);
    connect(m_catalog, &TrialCatalog::trialsChanged, refresher, &Refresher::markStale);
    connect(m_catalog, &TrialCatalog::loaded, this, &AllTrialsPage::showStatus);
    connect(m_table, &CatalogTable::trialsSelected, this, &AllTrialsPage::showStatus);
    connect(m_groups, &CatalogGroups::changed, this, &AllTrialsPage::showStatus);
    m_view->open({"all trials"});
}

void AllTrialsPage::showExperiments(const std::vector<ExperimentId>& experiments) {
    m_view->set("scope", experiments);
    followScope();
}

void AllTrialsPage::followScope() {
    if (!m_view->isLoaded()) {
        showStatus();
        return;
    }
    const auto scope = m_view->get<Json>("scope");
    const auto chosen = scope.is_array() ? m_view->get<std::set<ExperimentId>>("scope") : std::set<ExperimentId>();
    std::vector<const api::ExperimentView*> experiments;
    std::set<Json> scopes{Json(), scope};
    for (const api::ExperimentView& experiment : m_app.experiments().all()) {
        const bool isListed = !experiment.isArchived && !experiment.isTest;
        if (isListed && !experiment.project.empty()) {
            scopes.emplace(experiment.project);
        }
        if (scope.is_array() ? chosen.contains(experiment.id)
                             : isListed && (scope.is_null() || scope == experiment.project)) {
            experiments.push_back(&experiment);
        }
    }
    if (!std::ranges::equal(scopes, m_scopes)) {
        m_scopes.assign(scopes.begin(), scopes.end());
        m_scope->clear();
        for (const Json& one : m_scopes) {
            if (one.is_array()) {
                m_scope->addItem(tr("%n chosen experiment(s)", nullptr, static_cast<int>(one.size())));
            } else {
                const QString project = fontMetrics().elidedText(valueText(one).simplified(), Qt::ElideRight, 200);
                m_scope->addItem(one.is_null() ? tr("All experiments") : project);
            }
        }
    }
    m_scope->setCurrentIndex(static_cast<int>(std::ranges::find(m_scopes, scope) - m_scopes.begin()));
    m_catalog->setExperiments(experiments);
    m_model->refresh();
    showStatus();
}

void AllTrialsPage::showStatus() {
    const int count = static_cast<int>(m_catalog->trials().size());
    const auto selected = m_table->selectedTrials().size();
    QStringList parts{m_model->rowCount() == count
                          ? tr("%Ln trial(s)", nullptr, count)
                          : tr("%1 of %Ln trial(s)", nullptr, count).arg(valueText(m_model->rowCount()))};
    if (selected > 1) {
        parts << tr("%1 selected").arg(valueText(selected));
    }
    const bool isLoading = !m_view->isLoaded() || !m_catalog->isComplete();
    QPalette colours;
    if (!m_model->filterProblem().isEmpty() && !isLoading) {
        colours.setColor(QPalette::PlaceholderText, theme().bad);
        parts = {m_model->filterProblem()};
    }
    m_status->setPalette(colours);
    m_status->setText(parts.join(" · "));
    const bool isGrouped = m_groups->isOn() && !m_catalog->failure();
    m_groups->setVisible(isGrouped);
    m_table->setVisible(!isGrouped);
    m_columns->setVisible(!isGrouped);
    m_compare->setEnabled(isGrouped || selected > 0);
    if (m_catalog->failure()) {
        m_placeholder->showFailure(textOf(m_catalog->failure()), [this] { m_catalog->reload(); });
    } else if (m_model->rowCount() > 0) {
        m_placeholder->hide();
    } else if (isLoading) {
        m_placeholder->showLoading();
    } else if (count > 0) {
        m_placeholder->showMessage("search", tr("No trial matches"));
    } else {
        m_placeholder->showMessage("table", tr("No trials yet"),
                                   tr("The trials and jobs of all experiments that are not archived show here."));
    }
}

void AllTrialsPage::compare() {
    if (m_groups->isOn()) {
        m_app.compareGroups(m_groups->chosenGroups());
    } else {
        m_app.compare(m_table->selectedTrials());
    }
}

} // namespace thresher::gui
