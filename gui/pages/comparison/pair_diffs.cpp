#include "gui/pages/comparison/pair_diffs.h"

#include "gui/client/code_snapshot.h"
#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/pages/comparison/diff_view.h"

#include <QComboBox>

namespace thresher::gui {
namespace {

QString codeDifferences(Client& client, const api::TrialView& from, const api::TrialView& to) {
    return DiffView::differences(fetchCode(client, from.experiment, from.revision),
                                 fetchCode(client, to.experiment, to.revision));
}

QString packageDifferences(Client& client, const api::TrialView& from, const api::TrialView& to) {
    std::map<std::string, QStringList> lines;
    const std::array lists{client.call(api::GetTrial{from.id}).packages, client.call(api::GetTrial{to.id}).packages};
    for (const int side : {0, 1}) {
        if (lists.at(side).empty()) {
            return PairDiffs::tr("Trial %1 has recorded no packages.").arg(idText(side == 0 ? from.id : to.id));
        }
        for (const auto& [name, version] : lists.at(side)) {
            const auto other = lists.at(1 - side).find(name);
            if (other == lists.at(1 - side).end() || other->second != version) {
                lines[name] << (side == 0 ? "- " : "+ ") + textOf(name) + " " + textOf(version);
            }
        }
    }
    QStringList all;
    std::ranges::for_each(lines, [&](const auto& one) { all << one.second; });
    return all.join('\n');
}

/// The differences of one pair, loaded when they come into sight.
class DiffTab : public QWidget {
public:
    using Job = std::function<QString(Client&)>;

    /// `job` gives nothing without a pair.
    DiffTab(Session& session, const QString& name, std::function<Job()> job)
        : m_job(std::move(job)), m_view(new DiffView(name)), m_placeholder(new Placeholder(m_view)),
          m_refresher(new Refresher(session, this, 0, [this] { load(); })) {
        layOutTab(this, {m_view});
        showFailuresIn(m_placeholder, m_refresher);
    }

    void restart() { m_refresher->restart(); }

private:
    void load() {
        m_view->clear();
        const Job job = m_job();
        if (!job) {
            m_placeholder->showMessage("compare", PairDiffs::tr("Add a second trial"),
                                       PairDiffs::tr("Select trials of any experiment, and press Compare."));
            return;
        }
        m_placeholder->showLoading();
        m_refresher->fetch(job, [this](const QString& text) {
            m_view->setPlainText(text);
            if (text.isEmpty()) {
                m_placeholder->showMessage("good", PairDiffs::tr("There is no difference"));
            } else {
                m_placeholder->hide();
            }
        });
    }

    std::function<Job()> m_job;
    DiffView* m_view;
    Placeholder* m_placeholder;
    Refresher* m_refresher;
};

} // namespace

PairDiffs::PairDiffs(Session& session, const ComparedTrials& trials)
    : m_session(session), m_trials(trials), m_sides{makeChoice(tr("From")), makeChoice(tr("To"))} {
    setLayout(row({m_sides[0], makeTag(TextRole::Caption, "→"), m_sides[1]}));
    layout()->setContentsMargins(0, 0, 0, 4);
    for (QComboBox* side : m_sides) {
        side->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        side->setMinimumContentsLength(16);
        connect(side, &QComboBox::currentIndexChanged, this, &PairDiffs::pairChanged);
    }
    connect(&trials, &ComparedTrials::namesChanged, this, &PairDiffs::listTrials);
}

QWidget* PairDiffs::makeCodeTab() {
    return makeTab(tr("Differences in the code"), codeDifferences);
}

QWidget* PairDiffs::makePackagesTab() {
    return makeTab(tr("Differences in the packages"), packageDifferences);
}

QWidget* PairDiffs::makeTab(const QString& name, Differences differences) {
    auto* tab = new DiffTab(m_session, name, [this, differences]() -> DiffTab::Job {
        if (m_trials.all().size() < 2) {
            return {};
        }
        return [from = m_trials.all().at(m_sides[0]->currentIndex()).trial,
                to = m_trials.all().at(m_sides[1]->currentIndex()).trial,
                differences](Client& client) { return differences(client, from, to); };
    });
    connect(this, &PairDiffs::pairChanged, tab, &DiffTab::restart);
    return tab;
}

void PairDiffs::listTrials() {
    for (const int place : {0, 1}) {
        QComboBox* side = m_sides.at(place);
        const QSignalBlocker quiet(side);
        side->clear();
        for (const ComparedTrial& one : m_trials.all()) {
            side->addItem(dotIcon(one.colour), one.name);
        }
        side->setCurrentIndex(std::min(place, side->count() - 1));
    }
    Q_EMIT pairChanged();
}

} // namespace thresher::gui
