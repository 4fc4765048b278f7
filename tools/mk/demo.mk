# Reports on the examples, in build/demo/.

DEMO := $(BUILD)/demo

# $(call demonstrate,NAME,ARGUMENTS) makes one report as HTML and PDF, and says where it is.
demonstrate = $(PROGRAM) $(2) -o $(DEMO)/$(1).html -o $(DEMO)/$(1).pdf && \
	echo "  $(abspath $(DEMO))/$(1).html (and .pdf)"

.PHONY: demo

demo: $(PROGRAM) ## Build, report on the examples, and say where the reports are
	@mkdir -p $(DEMO) && echo "Reports on the examples, whose data is invented:"
	@$(call demonstrate,campaign,report examples/campaign --slo 'p99(tpot_ms)<=30' \
		--price kestrel=0.9 --price merlin=0.45 --price osprey=2.6)
	@$(foreach name,observation-archive refill-trace canary planted-error one-off, \
		$(call demonstrate,$(name),report examples/$(name).json) &&) true
	@$(call demonstrate,requests,report examples/requests.csv --meta examples/meta.json)
	@$(call demonstrate,compare,compare --base examples/compare/base* \
		--candidate examples/compare/candidate*)
	@$(call demonstrate,calibrate,calibrate --real examples/calibrate/trial-* \
		--sim examples/calibrate/sim.csv)
	@$(PROGRAM) site examples/harnesses -o $(DEMO)/harnesses >/dev/null
	@echo "  $(abspath $(DEMO))/harnesses/index.html (a report for each harness)"
