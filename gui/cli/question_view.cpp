#include "gui/cli/question_view.h"

#include "common/messages/wording.h"
#include "gui/cli/output.h"
#include "searcher/engine/questions.h"

#include <algorithm>

namespace thresher::cli {
namespace {

void addQuotes(const std::vector<std::string>& lines, std::vector<Row>& rows) {
    std::ranges::transform(lines, std::back_inserter(rows), [](const std::string& line) { return Row{"  | " + line}; });
}

std::string valuesText(const RunQuestion::Choice& choice) {
    std::vector<std::string> values;
    std::ranges::transform(choice.values, std::back_inserter(values), numberText);
    return listText(values);
}

} // namespace

void printQuestion(const RunQuestion& question, ExperimentId experiment) {
    std::vector<Row> rows{{""}, {wording(matterOf(question))}};
    addQuotes(question.lines, rows);
    for (const RunQuestion::Choice& choice : question.choices) {
        rows.push_back({""});
        rows.push_back({question.isAboutObjective()
                            ? choice.name + (choice.values.empty() ? "" : ": " + valuesText(choice))
                            : "A result every " + numberText(choice.every)});
        addQuotes(choice.lines, rows);
        rows.push_back({"  " + commandOf(question, choice, experiment)});
    }
    printTable(rows);
}

void printChoices(const RunQuestion& question) {
    std::vector<Row> rows{{""}, {"Write one of these into the config:"}};
    for (const RunQuestion::Choice& choice : question.choices) {
        rows.push_back({""});
        rows.push_back({assignmentOf(question, choice)});
        addQuotes(choice.lines, rows);
        if (!choice.values.empty()) {
            rows.push_back({"  Its values: " + valuesText(choice)});
        }
    }
    if (!question.lines.empty()) {
        rows.insert(rows.end(), {{""}, {"The results were:"}});
        addQuotes(question.lines, rows);
    }
    printTable(rows);
}

} // namespace thresher::cli
