#include "gui/client/test_run.h"

#include "gui/client/server_care.h"

#include "common/config/check.h"
#include "common/config/metric_names.h"
#include "gui/client/save_pattern.h"
#include "gui/client/test_trial.h"

#include <regex>

namespace thresher {
namespace {

using Grade = Finding::Grade;

/// Empty if the trial has shown that it resumes.
Message resumeFlawOf(const TestedTrial& tested) {
    const Finding* resume = tested.finding("resume");
    const std::string code = resume == nullptr ? "" : resume->text.code;
    // Results that are merely counted look the same whether it goes on or starts over.
    if (code == "test.resumed" && firstResultIn(tested.report.readings, tested.report.objective) != nullptr) {
        return {};
    }
    if (code == "test.resume_failed") {
        return {"draft.resume_crashed"};
    }
    return code == "test.started_over" || code == "test.began_again" ? Message{"draft.resume_started_over"}
                                                                     : Message{"draft.resume_unproven"};
}

/// Tests a config, and on the way finds what belongs on its open lines.
class DraftTest {
public:
    DraftTest(Client& client, api::Submit request, const OnStep& onStep)
        : m_client(client), m_request(std::move(request)), m_onStep(onStep), m_text(m_request.configText.view()),
          m_open(openLinesOf(m_text, m_request.overrides)) {}

    TestReport run() {
        if (m_open.objective || m_open.pattern) {
            // The reader then also waits for the second result, so that saves are seen.
            m_request.overrides.push_back("searcher.metric=" + toStrictJson(anyObjective));
            const TestedTrial first = test({});
            m_request.overrides.pop_back();
            if (!first.hasRun()) {
                return first.report;
            }
            learnFrom(first);
        }
        TestedTrial last = m_open.resume ? testResuming() : test(m_answers);
        if (const auto objective = std::ranges::find(last.report.findings, "objective", &Finding::subject);
            objective != last.report.findings.end() && objective->text.code == "test.no_objective") {
            if (m_open.objective && !m_answers.objective) {
                objective->text = {"test.no_metric", {{"hint", valueAt(objective->text.args, "hint")}}};
            }
            m_answers.objective.reset();
            std::erase_if(m_findings, [](const Finding& one) { return one.subject == "searcher.metric"; });
        }
        if (!last.wasCanceled()) {
            last.report.answers = m_answers;
            std::ranges::move(m_findings, std::back_inserter(last.report.findings));
        }
        return last.report;
    }

private:
    TestedTrial test(const DraftAnswers& answers) {
        m_request.configText = Bytes(completedDraft(m_text, answers));
        return testOneTrial(m_client, m_request, m_onStep);
    }

    void learnFrom(const TestedTrial& first) {
        if (m_open.objective && !first.report.objective.empty()) {
            m_answers.objective = objectiveAfter(first.report);
            noteFilled("searcher.metric", *m_answers.objective);
        }
        if (!m_open.pattern) {
            return;
        }
        const std::string seen = checkpointPatternFor(first.outputs);
        const std::string pattern = seen.empty() ? m_open.patternGuess : seen;
        m_answers.pattern = pattern;
        if (pattern.empty()) {
            m_open.resume = false;
            m_findings.push_back({"checkpoint_pattern", Grade::Warning, {"draft.saved_nothing"}});
        } else {
            noteFilled("checkpoint_pattern", pattern);
        }
    }

    /// A score that the source names outranks a loss. Against a training loss it stays even unseen, for an agent's
    /// first episode may be long, and its losses say nothing of its skill.
    [[nodiscard]] std::string objectiveAfter(const TestReport& report) const {
        static const std::regex validation("(^|[^a-z])(val|valid|validation|eval|test|dev)($|[^a-z])");
        const std::string guess = checkConfig(m_text, m_request.overrides).config["searcher"]["metric"];
        const bool isBetter = smallerIsBetterByName(guess) == false && smallerIsBetterByName(report.objective) == true;
        const bool isSeen = std::ranges::count(report.metrics, guess, &SeriesName::name) > 0;
        return isBetter && (isSeen || !std::regex_search(lowerCase(report.objective), validation)) ? guess
                                                                                                   : report.objective;
    }

    TestedTrial testResuming() {
        DraftAnswers hoped = m_answers;
        hoped.resumeFlaw = Message{};
        TestedTrial tested = test(hoped);
        // Another flaw says nothing about the guess, which then stays open.
        if (!tested.hasRun() || tested.finding("objective") == nullptr ||
            tested.finding("objective")->grade == Grade::Bad) {
            return tested;
        }
        const Message flaw = resumeFlawOf(tested);
        m_answers.resumeFlaw = flaw;
        if (!flaw) {
            noteFilled("resume_args",
                       checkConfig(completedDraft(m_text, hoped), m_request.overrides).config["resume_args"]);
            return tested;
        }
        const Finding* resume = tested.finding("resume");
        const Json cause = resume == nullptr ? Json() : valueAt(resume->text.args, "cause");
        m_findings.push_back({"resume_args",
                              Grade::Warning,
                              {"draft.left_out", {{"flaw", flaw}, {"cause", cause.is_null() ? Json("") : cause}}}});
        return test(m_answers);
    }

    void noteFilled(const char* key, const Json& value) {
        m_findings.push_back({key, Grade::Good, {"draft.filled", {{"key", key}, {"value", value}}}});
    }

    Client& m_client;
    api::Submit m_request;
    const OnStep& m_onStep;
    std::string m_text;
    OpenLines m_open;
    DraftAnswers m_answers;
    std::vector<Finding> m_findings;
};

} // namespace

TestReport runTest(Client& client, api::Submit request, const std::function<bool(const Message&)>& onStep) {
    ServerCare(client, {.onStep = onStep}).supplyUvFor(request);
    request.isTest = request.mustFit = true;
    return DraftTest(client, std::move(request), onStep).run();
}

} // namespace thresher
