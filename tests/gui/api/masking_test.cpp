#include "gui/api/masking.h"
#include "tests/support/suite.h"

namespace thresher::test {

class MaskingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theSecretsOfAnAgentAreMaskedWhereverTheyWereSet() {
        const api::AgentView agent{
            .server = {.name = "gpu-a", .settings = {{"env", {{"HF_TOKEN", "set-on-the-master"}}}}},
            .facts = {.settings = {{"label", "the-big-one"}, {"env", {{"WANDB_API_KEY", "in-its-own-file"}}}}}};
        for (api::Reply reply : {api::Reply(agent), api::Reply(api::Agents{.agents = {agent}}),
                                 api::Reply(api::Changes{.agents = std::vector{agent}})}) {
            maskServers(reply);
            const std::string sent = api::encode(api::Answer{1, reply});
            QVERIFY(sent.find("set-on-the-master") == std::string::npos);
            QVERIFY(sent.find("in-its-own-file") == std::string::npos);
            QVERIFY(sent.find("the-big-one") != std::string::npos);
            QVERIFY(sent.find("WANDB_API_KEY") != std::string::npos);
        }
    }
};

const bool hasMaskingTest = addSuite<MaskingTest>("masking");

} // namespace thresher::test

#include "masking_test.moc"
