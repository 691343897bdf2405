#include "gui/pages/experiment/experiment_notices.h"

#include "gui/look/display.h"
#include "gui/look/floating_notices.h"
#include "gui/pages/shared/chip.h"

namespace thresher::gui {
namespace {

constexpr const char* dismissedKey = "dismissed";

} // namespace

ExperimentNotices::ExperimentNotices(AppContext& app, Leaderboard& board, QWidget* page)
    : QObject(page), m_app(app), m_board(board), m_bar(new NoticeBar), m_reminder(new Chip(
                                                                           [this] {
                                                                               m_board.view().set(dismissedKey, {});
                                                                               refresh();
                                                                           },
                                                                           &Theme::warning)) {
    new FloatingNotices(page, {m_bar});
    m_reminder->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(&board.view(), &ViewState::replaced, this, &ExperimentNotices::refresh);
    connect(m_bar, &NoticeBar::dismissed, this, [this] {
        Json keys = Json::array();
        std::ranges::transform(present(), std::back_inserter(keys), &Notice::key);
        m_board.view().set(dismissedKey, keys);
        refresh();
    });
}

QWidget* ExperimentNotices::reminder() const {
    return m_reminder;
}

std::vector<ExperimentNotices::Notice> ExperimentNotices::present() const {
    const api::ExperimentView& experiment = m_board.experiment();
    if (experiment.asksForDirection) {
        const QString question = experiment.state == ExperimentState::Paused
                                     ? tr("Is a larger %1 better? It rises as the trials train, and the config does "
                                          "not say. Resume goes on with smaller.")
                                     : tr("Is a larger %1 better? It rises with training, and the config does not say. "
                                          "Until you do, smaller is.");
        return {{"direction", question.arg(textOf(experiment.metric))}};
    }
    std::vector<Message> messages = experiment.warnings;
    // Waiting one's turn is no trouble. A question and a few crashes have places of their own.
    static const std::set<std::string> unsaid{"", "queue.slots_busy", "question.open", "experiment.some_failed"};
    if (!unsaid.contains(experiment.reason.code)) {
        messages.insert(messages.begin(), experiment.reason);
    }
    std::vector<Notice> notices;
    notices.reserve(messages.size());
    for (const Message& message : messages) {
        // The numbers in a reason for waiting keep changing.
        notices.push_back(
            {message.code + (message.code.starts_with("queue.") ? "" : toStrictJson(message.args)), textOf(message)});
    }
    return notices;
}

void ExperimentNotices::refresh() {
    constexpr qsizetype mostNotices = 3;
    constexpr qsizetype longestNotice = 400;
    const auto dismissed = m_board.view().get<std::set<std::string>>(dismissedKey);
    QStringList shown;
    QStringList hidden;
    // Until the view has come, a dismissed notice would flash up.
    for (const Notice& notice : m_board.view().isLoaded() ? present() : std::vector<Notice>()) {
        (dismissed.contains(notice.key) ? hidden : shown) << notice.text;
    }
    m_reminder->setContents(icon("warning", &Theme::warning),
                            tr("%n notice(s)", nullptr, static_cast<int>(hidden.size())), hidden.join('\n'));
    m_reminder->setVisible(!hidden.isEmpty());
    m_bar->setToolTip(asToolTip(shown.join('\n')));
    if (const auto more = shown.size() - mostNotices; more > 0) {
        shown.resize(mostNotices);
        shown << tr("… and %1 more.").arg(more);
    }
    for (QString& notice : shown) {
        notice = notice.size() > longestNotice ? notice.first(longestNotice) + "…" : notice;
    }
    showInBar(shown.join('\n'));
}

void ExperimentNotices::showInBar(const QString& text) {
    const api::ExperimentView& experiment = m_board.experiment();
    const auto tone = experiment.state == ExperimentState::Failed ? NoticeBar::Tone::Error : NoticeBar::Tone::Warning;
    const auto& rows = m_board.trials().rows();
    const auto crashed = std::ranges::find_if(rows, [](const TrialModel::Row& row) {
        return row.trial.state == TrialState::Failed || row.trial.restarts > 0;
    });
    const bool isAboutCrashes =
        experiment.reason.code == "experiment.failed" || experiment.reason.code == "experiment.paused_itself";
    if (experiment.asksForDirection) {
        m_bar->setNotice(text, tone, tr("Larger is better"), [this, id = experiment.id] {
            m_app.session().request(api::Reconfigure{id, {"smaller_is_better=false"}}, this);
        });
    } else if (experiment.reason.code.starts_with("queue.")) {
        m_bar->setNotice(text, tone, tr("Show the servers"), [this] { Q_EMIT m_app.serversWanted(); });
    } else if (isAboutCrashes && crashed != rows.end()) {
        m_bar->setNotice(text, tone, tr("Show a failed trial"),
                         [this, trial = crashed->trial.id] { Q_EMIT m_app.trialWanted(trial); });
    } else {
        m_bar->setNotice(text, tone);
    }
}

} // namespace thresher::gui
