#include "gui/pages/report/report.h"

#include "gui/client/crashes.h"
#include "gui/client/score_column.h"
#include "gui/look/display.h"
#include "gui/pages/report/report_charts.h"
#include "gui/pages/report/report_media.h"
#include "gui/pages/report/report_secrets.h"

#include <QDateTime>

#include <ranges>

namespace thresher::gui {
namespace {

/// Its reader may be in a country that puts day and month the other way round.
QString isoTimeText(Millis time) {
    return QDateTime::fromMSecsSinceEpoch(time).toString("yyyy-MM-dd HH:mm");
}

/// Writes one report, section by section.
class ReportWriter {
    Q_DECLARE_TR_FUNCTIONS(ReportWriter)

public:
    ReportWriter(Client& client, const Report& report, const std::atomic<bool>& isCanceled)
        : m_client(client), m_report(report), m_isCanceled(isCanceled),
          m_html(secretsForReport(client, report.experiments, report.trials)),
          m_crashes(crashGroupsOf(report.values ? std::vector<std::string>() : report.experiments.front().searched,
                                  report.trials)),
          m_media(client, report.hasMedia ? std::span(report.charted) : std::span<const ComparedTrial>()) {}

    QByteArray write() {
        const std::vector<Section> sections = listSections();
        m_html.nest("header", {}, [&] {
            writeHeading();
            m_html.nest("nav", {}, [&] {
                std::ranges::for_each(
                    sections, [&](const Section& one) { m_html.element("a", one.title, {{"href", '#' + one.id}}); });
            });
            writeNotes(m_report.notes);
        });
        m_html.nest("main", {}, [&] {
            for (const Section& section : sections) {
                m_html.nest("section", {{"id", section.id}}, [&] {
                    m_html.element("h2", section.title);
                    section.write();
                });
            }
        });
        m_html.nest("footer", {}, [&] {
            m_html.remark(tr("Written by Thresher on %1.").arg(isoTimeText(QDateTime::currentMSecsSinceEpoch())));
        });
        return m_html.document(m_report.title);
    }

private:
    struct Section {
        QString id;
        QString title;
        bool isThere = false;
        std::function<void()> write;
    };

    std::vector<Section> listSections() {
        const bool hasNotes =
            !m_report.annotated.empty() ||
            std::ranges::any_of(m_report.experiments, [](const auto& one) { return !one.notes.empty(); });
        std::vector<Section> all{
            {"best", tr("Best trial"), m_report.best.has_value(), [this] { writeBest(); }},
            {"notes", tr("Notes"), hasNotes, [this] { writeAllNotes(); }},
            {"groups", tr("Groups"), !m_report.groups.content.plain.rows.empty(),
             [this] { writePart(m_report.groups); }},
            {"charts", tr("Charts"), !m_report.charted.empty(),
             [this] { writeCharts(m_html, m_client, m_report, m_isCanceled); }},
            {"trials", tr("Trials"), true, [this] { writeTrials(); }},
            {"media", tr("Media"), !m_media.isEmpty(), [this] { m_media.write(m_html, m_isCanceled); }},
            {"failures", tr("Failures"), !m_crashes.empty(), [this] { writeFailures(); }},
            {"config", tr("Config"), m_report.hasConfig, [this] { writeConfig(); }}};
        std::erase_if(all, [](const Section& section) { return !section.isThere; });
        return all;
    }

    void writeHeading() {
        m_html.element("h1", m_report.title);
        for (const api::ExperimentView& experiment : m_report.experiments) {
            QStringList facts{labelText(experiment), textOf(experiment.project), textOf(experiment.state),
                              experiment.isJob ? QString() : textOf(experiment.searcher),
                              isoTimeText(experiment.created)};
            for (std::size_t state = 0; state < experiment.trialCounts.size() && !m_report.values; ++state) {
                if (const auto count = experiment.trialCounts.at(state); count > 0) {
                    facts << tr("%1: %2").arg(textOf(static_cast<TrialState>(state)), valueText(count));
                }
            }
            m_html.remark(remarkOf(facts));
            m_html.remark(textOf(experiment.description));
        }
    }

    void writeNotes(const QString& notes) {
        if (!notes.trimmed().isEmpty()) {
            m_html.element("p", notes.trimmed(), {{"class", "notes"}});
        }
    }

    void writeAllNotes() {
        for (const api::ExperimentView& experiment : m_report.experiments) {
            if (!experiment.notes.empty()) {
                m_html.element("h3", labelText(experiment));
                writeNotes(textOf(experiment.notes));
            }
        }
        for (const ComparedTrial& one : m_report.annotated) {
            m_html.nest("h3", {}, [&] {
                m_html.dot(one.colour);
                m_html.text(one.name);
            });
            writeNotes(textOf(one.trial.marks.notes));
        }
    }

    void writeKeys(const char* look, std::span<const SideBySide::Row> rows) {
        m_html.nest("dl", {{"class", look}}, [&] {
            for (const SideBySide::Row& row : rows) {
                m_html.nest("div", {}, [&] {
                    m_html.element("dt", row.label());
                    m_html.element("dd", row.cells.front().text);
                });
            }
        });
    }

    void writeBest() {
        constexpr std::size_t mostTiles = 24;
        const ComparedTrial& best = *m_report.best;
        m_html.nest("h3", {}, [&] {
            m_html.dot(best.colour);
            m_html.text(best.name);
        });
        const QString rule =
            best.experiment.smallerIsBetter ? tr("Ranked by the lowest %1") : tr("Ranked by the highest %1");
        QString ofValues;
        if (best.trial.best && !best.trial.recentScore) {
            ofValues = (best.trial.axis == StepAxis::Epoch ? tr("Values at epoch %1") : tr("Values at step %1"))
                           .arg(best.trial.best->step);
        }
        m_html.remark(remarkOf({rule.arg(textOf(best.experiment.metric)),
                                stepsTitle(best.trial.axis) + ": " + QString::number(best.trial.steps), ofValues,
                                m_report.values ? labelText(best.experiment) : QString()}));
        std::vector<SideBySide::Row> results;
        if (const auto group = best.trial.summary.find(validationGroup); group != best.trial.summary.end()) {
            for (const std::string& name : std::views::keys(group->second)) {
                const Json value =
                    api::TrialCells(best.trial)
                        .at(columnToRead({ColumnKind::Metric, name, validationGroup}, best.experiment.metric));
                results.push_back({textOf(name), {{distinctTexts(std::vector(1, value), QLocale::c()).front()}}});
            }
        }
        std::ranges::stable_partition(results,
                                      [&](const auto& row) { return row.name == textOf(best.experiment.metric); });
        writeKeys("tiles results", std::span(results).first(std::min(results.size(), mostTiles)));
        if (const auto settings = SideBySide::ofConfigs(std::vector(1, best.trial.hparams), QLocale::c()).rows;
            !best.trial.hparams.empty()) {
            m_html.element("h3", tr("Hyperparameters"));
            writeKeys(settings.size() > mostTiles ? "keys" : "tiles", settings);
        }
    }

    void writePart(const Report::Part<ReportTable>& part) {
        m_html.remark(part.remark);
        writeTable(m_html, part.content);
    }

    void writeTrials() {
        if (!m_report.values) {
            writePart(m_report.table);
            return;
        }
        m_html.remark(m_report.values->remark);
        writeSideBySide(m_html, m_report.values->content, m_report.charted);
    }

    void writeFailures() {
        constexpr std::size_t mostCauses = 20;
        constexpr std::size_t mostNamed = 50;
        for (const CrashGroup& group : m_crashes | std::views::take(mostCauses)) {
            QStringList numbers;
            std::ranges::transform(group.trials | std::views::take(mostNamed), std::back_inserter(numbers), idText);
            m_html.element("h3", textOf(maskedMessage(group.headline())));
            m_html.element("pre", textOf(maskedMessage(group.cause)));
            m_html.remark(tr("Trials: %1").arg(numbers.join(", ") + (group.trials.size() > mostNamed ? ", …" : "")));
        }
        if (m_crashes.size() > mostCauses) {
            m_html.remark(tr("… and %n more.", nullptr, static_cast<int>(m_crashes.size() - mostCauses)));
        }
    }

    void writeConfig() {
        const auto withoutSecrets = [this](const Json& config) { return publicConfig(config, m_html.secrets()); };
        if (!m_report.values) {
            const api::Config config = m_client.call(api::GetConfig{m_report.experiments.front().id});
            m_html.remark(config.git.commit.empty() ? QString() : tr("Code: %1").arg(gitText(config.git)));
            writeKeys("keys", SideBySide::ofConfigs(std::vector(1, withoutSecrets(config.config)), QLocale::c()).rows);
            return;
        }
        std::vector<Json> configs = configsOf(m_client, m_report.charted);
        std::ranges::transform(configs, configs.begin(), withoutSecrets);
        SideBySide sheet = SideBySide::ofConfigs(configs, QLocale::c());
        if (const SideBySide differing = sheet.filtered({}, true); configs.size() > 1 && !differing.rows.empty()) {
            writeSideBySide(m_html, differing, m_report.charted);
            m_html.element("h3", tr("The same in all"));
        }
        std::erase_if(sheet.rows, [](const SideBySide::Row& row) { return row.differs; });
        writeKeys("keys", sheet.rows);
    }

    /// Before its wording, which may cut an argument short.
    [[nodiscard]] Message maskedMessage(Message message) const {
        message.args = m_html.secrets().maskedJson(std::move(message.args));
        return message;
    }

    Client& m_client;
    const Report& m_report;
    const std::atomic<bool>& m_isCanceled;
    Html m_html;
    std::vector<CrashGroup> m_crashes;
    ReportMedia m_media;
};

} // namespace

QString remarkOf(QStringList parts) {
    parts.removeAll(QString());
    return parts.join(" · ");
}

QByteArray pageOf(Client& client, const Report& report, const std::atomic<bool>& isCanceled) {
    return ReportWriter(client, report, isCanceled).write();
}

} // namespace thresher::gui
